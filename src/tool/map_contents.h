/* What fills a brush, going by the customs of Quake's family of games. */
#ifndef COLLI_TOOL_MAP_CONTENTS_H
#define COLLI_TOOL_MAP_CONTENTS_H

#include <stdint.h>

/* Besides the COLLI_CONTENTS values: it does not tell, and the brush is to be left out. */
#define MAP_UNDECIDED 0u
#define MAP_HOLLOW UINT32_MAX

/* Names are in lower case. `flags` are a Quake 2 or 3 face's content flags, or zero. */
uint32_t contents_of_face(const char *texture, uint32_t flags);
uint32_t contents_of_class(const char *classname);

/* Whether an entity of this class stands where a player could. */
int is_start_class(const char *classname);

#endif
