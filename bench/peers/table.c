#include "table.h"

#include "support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_COLUMNS 64

void table_add(table *t, const char *format, ...)
{
    char piece[512];
    va_list args;
    va_start(args, format);
    vsnprintf(piece, sizeof piece, format, args);
    va_end(args);
    t->text = resize_or_fail(t->text, t->size + strlen(piece) + 1, 1);
    memcpy(t->text + t->size, piece, strlen(piece) + 1);
    t->size += strlen(piece);
}

static void print_aligned(const char *text)
{
    int widths[MOST_COLUMNS] = {0};
    for (int printing = 0; printing < 2; printing++) {
        int column = 0;
        for (const char *cell = text; *cell;) {
            int size = (int)strcspn(cell, "\t\n");
            bool ends_row = cell[size] != '\t';
            if (!ends_row && size > widths[column]) widths[column] = size;
            if (printing && ends_row) printf("%.*s\n", size, cell);
            else if (printing) printf("%-*.*s  ", widths[column], size, cell);
            column = ends_row ? 0 : (column + 1) % MOST_COLUMNS;
            cell += size + (cell[size] != 0);
        }
    }
}

void table_flush(table *t, bool tsv)
{
    if (strchr(t->text, '\n') == t->text + t->size - 1)
        fail("no library offers what is to be judged");
    if (tsv) fputs(t->text, stdout);
    else print_aligned(t->text);
    putchar('\n');
    free(t->text);
    *t = (table){0};
}
