/* Results, printed in aligned columns or tab-separated. The first row is the header. */
#ifndef COLLI_PEERS_TABLE_H
#define COLLI_PEERS_TABLE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct table {
    char *text;
    size_t size;
} table;

/* Appends text in which a tab ends a cell and a newline ends a row. */
void table_add(table *t, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Prints the table and empties it. Fails if it has only a header, which could look like a pass. */
void table_flush(table *t, bool tsv);

#endif
