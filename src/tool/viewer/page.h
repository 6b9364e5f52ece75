/* Writing the viewer's page. Its scene is a run of records, which viewer/scene.js reads:
 *
 *     tag | bytes in the payload | payload, padded to a whole word
 *
 * Words are little-endian, and all of it goes into the page as base64, so no name can be markup. */
#ifndef COLLI_TOOL_PAGE_H
#define COLLI_TOOL_PAGE_H

#include <colli/debug.h>
#include <stdbool.h>

/* Texts and meshes are named by their numbers, and zero is none. */
typedef enum page_tag {
    PAGE_TEXT = 1, /* UTF-8; it gets the next number */
    PAGE_MESH,     /* its number, how many triangles, how many lines, and their points */
    PAGE_TITLE,    /* a text */
    PAGE_FACT,     /* two texts */
    PAGE_UP,       /* a vector */
    PAGE_PLACE,    /* an id, a layer, a mesh and a transform, from this tick on */
    PAGE_TICK,     /* nothing: the tick ends */
    PAGE_CALL,     /* see view_recording.c */
    PAGE_NOTE,     /* a text */
    PAGE_FIRST,    /* a tick: the calls before it are left out */
    PAGE_LABEL     /* an object's name, layer, centre and index, and a list of its ids */
} page_tag;

typedef enum page_layer {
    LAYER_LEVEL,
    LAYER_SHAPES,
    LAYER_TRIGGERS,
    LAYER_CHARACTERS,
    LAYER_MODEL,
    LAYER_BOXES,
    LAYER_MOVERS,
    LAYER_LIQUIDS,
    LAYER_POINTS
} page_layer;

typedef struct page page;

/* The title is the input's name. Fails as open_output does. */
page *open_page(const char *path, const char *input);
void close_page(page *p);

/* Whether the page is as large as a browser can be expected to open. */
bool page_is_full(const page *p);

/* These append to the pending record, which page_record() writes. Texts and meshes may be stored
 * while a record is pending. */
void page_word(page *p, uint32_t word);
void page_id(page *p, colli_id id);
void page_float(page *p, float value);
void page_vec(page *p, colli_vec3 v);
void page_record(page *p, page_tag tag);

/* Stores a text unless it is there already, and returns its number. */
uint32_t page_text(page *p, const char *text);

/* Draw with the pen, and then call page_mesh(). It stores the drawing unless the page has it
 * already, and returns the mesh's number. */
colli_pen page_pen(page *p, bool with_lines);
uint32_t page_mesh(page *p);

/* Returns a pointer to the key's number. A new key is added, with the number zero. */
uint32_t *page_memo(page *p, const void *key, size_t size);

/* Reserve a number for a mesh that will be drawn later, and fill the mesh once it is drawn. */
uint32_t page_reserve_mesh(page *p);
void page_fill_mesh(page *p, uint32_t number);

/* The page outlines the triangles of meshes and terrain itself. Other geometry needs lines. */
bool is_drawn_with_lines(const colli_geometry *geometry);

/* Places an object on the page, or removes it if `mesh` is zero. `placement` may be null. */
void page_place(page *p, colli_id id, page_layer layer, uint32_t mesh,
                const colli_transform *placement);
void page_up(page *p, colli_vec3 up);
__attribute__((format(printf, 3, 4))) void page_fact(page *p, const char *label, const char *format,
                                                     ...);

/* Adds a fact with up to three lengths. Each has at least three digits, and no exponent. */
void page_lengths(page *p, const char *label, const float *lengths, size_t count);

#endif
