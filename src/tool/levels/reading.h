/* How to read a map or a model, as the command line says. */
#ifndef COLLI_TOOL_READING_H
#define COLLI_TOOL_READING_H

#include "tool/commands/command.h"

/* Shell patterns for names. If `include` is empty, every name is included. */
typedef struct name_filter {
    option_list include, exclude;
} name_filter;

typedef struct model_options {
    const char *object; /* read only the nodes or meshes of this name, and their descendants */
    name_filter nodes, materials;
    float scale;      /* zero means 1 */
    bool metres;      /* warn if the format states no unit */
    bool z_up;        /* rotate from Z up to Y up, if the format states no axes */
    bool one_way;     /* meshes block only from the front */
    bool marked_only; /* only marked meshes collide */
} model_options;

/* Rows for a command's table of options, given a pointer to its model_options. */
/* clang-format off */
#define FILTER_OPTIONS(target)                                                                     \
    {"include", "PATTERN", "read only the nodes, layers or entities that match",                   \
     .list = &(target)->nodes.include},                                                            \
    {"exclude", "PATTERN", "leave those out", .list = &(target)->nodes.exclude},                   \
    {"include-material", "PATTERN", "read only the materials or textures that match",              \
     .list = &(target)->materials.include},                                                        \
    {"exclude-material", "PATTERN", "leave those out", .list = &(target)->materials.exclude},      \
    {"metres", NULL, "warn of a model whose format has no unit", .flag = &(target)->metres},       \
    {"z-up", NULL, "turn an STL, PLY or OBJ that has Z up", .flag = &(target)->z_up}

#define MODEL_OPTIONS(target)                                                                      \
    {"object", "NAME", "read only the object of this name", .text = &(target)->object},            \
    {"scale", "FACTOR", "multiply every coordinate by this", .size = &(target)->scale},            \
    FILTER_OPTIONS(target)

#define MARK_OPTIONS(target)                                                                       \
    {"marked-only", NULL, "in a scene, only the meshes marked for it collide",                     \
     .flag = &(target)->marked_only}
/* clang-format on */

static inline double reading_scale(const model_options *options)
{
    return options->scale > 0 ? (double)options->scale : 1;
}

static inline bool is_filtering(const name_filter *filter)
{
    return filter->include.count || filter->exclude.count;
}

/* Whether a name is included, and is not excluded. */
bool passes(const name_filter *filter, const char *name);

#endif
