#include "tool/common/text.h"

#include "tool/common/report.h"

#include <ctype.h>
#include <float.h>
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

char *copy_text(const char *text)
{
    return strcpy(resize_or_fail(NULL, strlen(text) + 1, 1), text);
}

bool matches(const char *pattern, const char *text)
{
    return fnmatch(pattern, text, FNM_CASEFOLD) == 0;
}

bool matches_any(const char *const *patterns, const char *text)
{
    while (*patterns && !matches(*patterns, text)) patterns++;
    return *patterns != NULL;
}

uint32_t parse_numbers(const char *text, double *numbers, uint32_t max_count)
{
    uint32_t count = 0;
    while (text && text[strspn(text, " \t")]) {
        char *end;
        double number = strtod(text, &end);
        if (end == text || !(fabs(number) <= (double)FLT_MAX) || count == max_count) return 0;
        if (end[0] == ',' && end[1] == ' ') end++;
        if (*end && !isblank((unsigned char)*end)) return 0;
        numbers[count++] = number;
        text = end;
    }
    return count;
}
