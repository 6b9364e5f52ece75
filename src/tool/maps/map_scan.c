#include "tool/maps/map_scan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_QUOTED 24 /* characters of the file that an error shows */

static const char spaces[] = " \t\n\r\f\v\x1a"; /* DOS editors end a file with 0x1a */

static bool is_one_of(char c, const char *set) { return c && strchr(set, c); }

static bool ends_line(const char *at) { return *at == '\n' || (*at == '\r' && at[1] != '\n'); }

static void advance(map_scanner *s) { s->line += ends_line(s->at++); }

map_scanner scan_start(const char *text, size_t size, map *result)
{
    map_scanner s = {text, text + size, 1, result};
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0) s.at += 3;
    if (strlen(text) < size) {
        while (*s.at) advance(&s);
        scan_fail(&s, s.line, "there is a zero byte; a .map file is text");
    }
    return s;
}

void scan_fail(map_scanner *s, uint32_t line, const char *message)
{
    if (scan_failed(s)) return;
    snprintf(s->result->error, sizeof s->result->error, "%s", message);
    s->result->error_line = line;
    s->at = s->end;
}

void scan_unexpected(map_scanner *s, const char *wanted)
{
    char message[sizeof s->result->error];
    size_t length = scan_peek(s) ? strcspn(s->at, spaces) : 0;
    if (length > MAX_QUOTED) length = MAX_QUOTED;
    if (length)
        snprintf(message, sizeof message, "expected %s, found '%.*s'", wanted, (int)length, s->at);
    else snprintf(message, sizeof message, "expected %s, but the file ends", wanted);
    scan_fail(s, s->line, message);
}

static void skip_block_comment(map_scanner *s)
{
    uint32_t line = s->line;
    for (s->at += 2; *s->at && !(s->at[0] == '*' && s->at[1] == '/');) advance(s);
    if (*s->at) s->at += 2;
    else scan_fail(s, line, "this comment is never closed");
}

char scan_peek(map_scanner *s)
{
    for (;;) {
        const char *at = s->at;
        if (is_one_of(*at, spaces)) advance(s);
        else if (*at == ';' || (*at == '/' && at[1] == '/')) s->at += strcspn(at, "\r\n");
        else if (*at == '/' && at[1] == '*') skip_block_comment(s);
        else return *at;
    }
}

bool scan_accept(map_scanner *s, char bracket)
{
    bool found = scan_peek(s) == bracket;
    s->at += found;
    return found;
}

void scan_expect(map_scanner *s, char bracket)
{
    if (!scan_accept(s, bracket)) scan_unexpected(s, (char[]){'\'', bracket, '\'', '\0'});
}

double scan_number(map_scanner *s)
{
    char *end = NULL;
    double value = scan_peek(s) ? strtod(s->at, &end) : 0;
    if (!end || end == s->at || (*end && !is_one_of(*end, spaces) && !is_one_of(*end, "()[]}/"))) {
        scan_unexpected(s, "a number");
        return 0;
    }
    s->at = end;
    return value;
}

/* A quote after a backslash is part of the text, unless it ends the line, as in "c:\maps\". */
static bool is_escaped_quote(const char *at)
{
    if (at[0] != '\\' || at[1] != '"') return false;
    char next = at[2 + strspn(at + 2, " \t")];
    return next && !is_one_of(next, "\r\n");
}

uint32_t scan_word(map_scanner *s, const char *wanted)
{
    text_pool *text = &s->result->text;
    if (!scan_peek(s)) scan_unexpected(s, wanted);
    uint32_t line = s->line, start = text->count;
    bool quoted = scan_accept(s, '"');
    for (; *s->at && !is_one_of(*s->at, quoted ? "\"\r\n" : spaces); s->at++) {
        if (quoted && is_escaped_quote(s->at)) s->at++;
        PUSH(*text, *s->at);
    }
    PUSH(*text, '\0');
    if (quoted && *s->at == '"') s->at++;
    else if (quoted) scan_fail(s, line, "a quote is not closed on this line");
    return start;
}

const char *scan_temporary_word(map_scanner *s, const char *wanted)
{
    s->result->text.count = scan_word(s, wanted);
    return map_text(s->result, s->result->text.count);
}
