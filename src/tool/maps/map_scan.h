/* The words, numbers and brackets of a .map file. After an error every call finds nothing, so a
 * caller need only check at the end of its loops. */
#ifndef COLLI_TOOL_MAP_SCAN_H
#define COLLI_TOOL_MAP_SCAN_H

#include "tool/maps/map.h"

typedef struct map_scanner {
    const char *at, *end;
    uint32_t line;
    map *result; /* takes the first error */
} map_scanner;

map_scanner scan_start(const char *text, size_t size, map *result);

static inline bool scan_failed(const map_scanner *s) { return s->result->error_line != 0; }
void scan_fail(map_scanner *s, uint32_t line, const char *message);
void scan_unexpected(map_scanner *s, const char *wanted);

/* The next character past spaces and comments, or zero at the end. */
char scan_peek(map_scanner *s);

/* Passes a bracket if it is next. */
bool scan_accept(map_scanner *s, char bracket);
void scan_expect(map_scanner *s, char bracket);

double scan_number(map_scanner *s);

/* Copies a word to the map's text, and returns where. It is in quotes, or ends at a space. */
uint32_t scan_word(map_scanner *s, const char *wanted);

/* The same, for a word that is not kept: it lasts until the next is scanned. */
const char *scan_passing_word(map_scanner *s, const char *wanted);

#endif
