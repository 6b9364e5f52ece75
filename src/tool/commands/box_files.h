/* Writes boxes as an OBJ model, or as a C array. */
#ifndef COLLI_TOOL_BOX_FILES_H
#define COLLI_TOOL_BOX_FILES_H

#include <colli/bounds.h>
#include <stdio.h>

/* Writes each box as an object with eight vertices and six faces. */
void write_boxes_as_obj(FILE *stream, const colli_obb *boxes, uint32_t count);

/* Defines the array `name`, and `name_count`. */
void write_boxes_as_c(FILE *stream, const char *name, const colli_obb *boxes, uint32_t count);

#endif
