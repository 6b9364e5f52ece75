#include "record/geometry_codec.h"

void colli_code_voxels_head(codec *c, stored_voxels *v)
{
    CODE_WORDS(c, v->source.first);
    CODE_WORDS(c, v->source.size);
    CODE_WORDS(c, v->options.max_reads);
    colli_code_count(c, &v->options.block_count, 1, COLLI_MAX_BLOCK_TYPES, "block_count");
    colli_code_count(c, &v->box_count, 6, UINT32_MAX, "box_count");
}

void colli_code_terrain_head(codec *c, stored_terrain *t)
{
    CODE_WORDS(c, t->grid.size);
    CODE_WORDS(c, t->grid.spacing);
    CODE_WORDS(c, t->grid.height_scale);
    CODE_WORDS(c, t->options.min_height);
    CODE_WORDS(c, t->options.max_height);
    CODE_WORDS(c, t->options.hole_materials);
    CODE_WORDS(c, t->options.flags);
    CODE_WORDS(c, t->has_materials);
}
