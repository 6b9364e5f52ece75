#include "tool/models/pivots.h"

#include "tool/common/text.h"

#include <math.h>
#include <string.h>

#define HELPER_MARK "_$AssimpFbx$_"

/* The tree's node for assimp's root, which holds the file's unit and axes. */
enum { FILE_ROOT = 1 };

const matrix z_up_to_y_up = {{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}}};

bool states_axes(const char *path)
{
    static const char *const stating[] = {"*.fbx", "*.dae", "*.zae", NULL};
    return matches_any(stating, path);
}

const char *helper_mark(const char *name) { return strstr(name, HELPER_MARK); }

/* An object's world transform without some of its parts, found by going up past their helpers. */
static const matrix *place_without(const model_tree *t, uint32_t node, const char *const *parts)
{
    const char *object = tree_text(t, t->nodes.items[node].name);
    const size_t length = strlen(object);
    for (uint32_t above = t->nodes.items[node].parent;; above = t->nodes.items[above].parent) {
        const char *name = tree_text(t, t->nodes.items[above].name);
        const bool is_own =
            helper_mark(name) == name + length && strncmp(name, object, length) == 0;
        if (!is_own && above == t->nodes.items[node].parent) return &t->nodes.items[node].place;
        if (!is_own || !matches_any(parts, name + length + strlen(HELPER_MARK)))
            return &t->nodes.items[above].place;
    }
}

/* 3ds Max stores a mesh's offset from its pivot in the "Geometric" parts of the transform. Maya
 * moves to the rotation pivot, rotates, and then moves back. */
void move_to_pivots(model_tree *t)
{
    static const char *const geometric[] = {"Geometric*", NULL};
    static const char *const after_pivot[] = {"Geometric*", "Scaling*", "RotationPivotInverse",
                                              NULL};
    for (uint32_t i = t->nodes.count; --i > FILE_ROOT;) {
        matrix place = *place_without(t, i, geometric);
        const matrix *pivot = place_without(t, i, after_pivot);
        for (int row = 0; row < 3; row++) place.m[row][3] = pivot->m[row][3];
        t->nodes.items[i].place = place;
    }
    for (tree_node *node = t->nodes.items; node < t->nodes.items + t->nodes.count; node++)
        if (helper_mark(tree_text(t, node->name))) node->name = 0;
}

static double up_cosine(const matrix *a, int axis)
{
    return a->m[1][axis] / hypot(hypot(a->m[0][axis], a->m[1][axis]), a->m[2][axis]);
}

/* The file does not say, so the top-level objects vote. Most objects stand upright, so their Z
 * should point up. By default, Blender also leaves on them a scale of 100, for centimetres. */
bool keeps_z_up_within(const model_tree *t)
{
    const double unit = determinant(&t->nodes.items[FILE_ROOT].place);
    int votes = 0;
    for (const tree_node *node = t->nodes.items; node < t->nodes.items + t->nodes.count; node++) {
        if (node->parent != FILE_ROOT) continue;
        const bool is_enlarged = cbrt(fabs(determinant(&node->place) / unit)) > 50;
        votes += is_enlarged || up_cosine(&node->place, 2) >= up_cosine(&node->place, 1) ? 1 : -1;
    }
    return votes >= 0;
}

void undo_turn_of_objects(model_tree *t, const matrix *turn, double unit)
{
    const matrix enlarge = scaling_matrix(1 / unit, 1 / unit, 1 / unit);
    matrix back;
    rigid_part(turn, &back);
    back = multiply(&back, &enlarge);
    for (uint32_t i = FILE_ROOT; i < t->nodes.count; i++)
        t->nodes.items[i].place = multiply(&t->nodes.items[i].place, &back);
}
