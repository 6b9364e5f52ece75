/* The words, numbers and brackets of a .map file. After an error every call finds nothing, so a
 * caller need only check at the end of its loops. */
#ifndef COLLI_TOOL_MAP_SCAN_H
#define COLLI_TOOL_MAP_SCAN_H

#include "tool/maps/map.h"

typedef struct map_scanner {
    const char *at, *end;
    uint32_t line;
    map *result; /* receives the first error */
} map_scanner;

map_scanner scan_start(const char *text, size_t size, map *result);

static inline bool scan_failed(const map_scanner *s) { return s->result->error_line != 0; }
void scan_fail(map_scanner *s, uint32_t line, const char *message);
void scan_unexpected(map_scanner *s, const char *wanted);

/* Skips spaces and comments, and returns the next character, or zero at the end. */
char scan_peek(map_scanner *s);

/* Both consume a bracket if it is next. Otherwise scan_expect() reports an error. */
bool scan_accept(map_scanner *s, char bracket);
void scan_expect(map_scanner *s, char bracket);

double scan_number(map_scanner *s);

/* Copies a word to the map's text, and returns its offset. A word is quoted, or ends at a space. */
uint32_t scan_word(map_scanner *s, const char *wanted);

/* As scan_word(), but the word lasts only until the next word is scanned. */
const char *scan_temporary_word(map_scanner *s, const char *wanted);

#endif
