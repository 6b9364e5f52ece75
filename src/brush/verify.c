/* Checks stored words, so that no query on them reads out of bounds or meets a NaN. */
#include "brush/brush.h"

/* The limit is wider than for coordinates, since a length may span their whole range. */
static bool brush_floats_valid(const void *floats, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + i * sizeof bits, sizeof bits);
        if ((bits & 0x7fffffffu) > float_bits(4 * COLLI_MAX_COORDINATE)) return false;
    }
    return true;
}

static bool brush_leaf_valid(const brush_level *level, const brush_leaf *leaf)
{
    if (colli_check_aabb(&leaf->bounds) < 0) return false;
    if (leaf->hull == BRUSH_IS_BOX) return true;
    if ((uint64_t)leaf->hull + BRUSH_WORDS(brush_hull) > level->header->hull_words) return false;
    const brush_hull *hull = brush_hull_of(level, leaf);
    if (hull->face_count < 4 || hull->face_count > hull->plane_count ||
        hull->plane_count > UINT16_MAX || hull->corner_count < 4 || hull->corner_count > UINT16_MAX)
        return false;
    uint32_t words = brush_hull_words(hull->plane_count, hull->corner_count);
    if (words > level->header->hull_words - leaf->hull || check_vec(hull->centre) < 0 ||
        !brush_floats_valid(hull + 1, words - BRUSH_WORDS(brush_hull)))
        return false;
    for (uint32_t i = 0; i < hull->plane_count; i++)
        if (!v_is_near_unit(brush_planes(hull)[i].normal)) return false;
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): at most BRUSH_MAX_DEPTH deep */
static bool brush_branch_valid(const brush_level *level, brush_branch branch, int depth)
{
    if (branch.count == 1) return brush_leaf_valid(level, &level->leaves[branch.first]);
    const brush_node *node = &level->nodes[branch.node];
    uint32_t back = node->split >> 2;
    return depth < BRUSH_MAX_DEPTH && (node->split & 3) < 3 && back && back < branch.count &&
           brush_floats_valid(&node->split + 1, 4) &&
           brush_branch_valid(level, brush_back(branch, back), depth + 1) &&
           brush_branch_valid(level, brush_front(branch, back), depth + 1);
}

colli_status colli_brush_verify(const void *words, size_t word_count)
{
    const brush_header *header = words;
    if (word_count < BRUSH_WORDS(brush_header) || header->count > COLLI_MAX_BRUSHES ||
        brush_word_count(header) != word_count || colli_check_aabb(&header->bounds) < 0)
        return COLLI_ERROR_CORRUPT;
    brush_level level;
    colli_brush_attach(&level, words);
    if (header->count && !brush_branch_valid(&level, (brush_branch){0, 0, header->count}, 0))
        return COLLI_ERROR_CORRUPT;
    return COLLI_OK;
}
