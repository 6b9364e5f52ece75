/* The bodies that every contest uses, and the tolerances that they are judged by. */
#ifndef COLLI_PEERS_RULES_H
#define COLLI_PEERS_RULES_H

#include "judge/vec.h"
#include "subject.h"

#define TICK (1.0 / 60)
#define WALK_SPEED 6.0
#define DASH_SPEED 60.0
#define JUMP_SPEED 6.0
#define GRAVITY 20.0
#define STEP_HEIGHT 0.35
#define MAX_SLOPE (45 * DEGREES)
#define SURELY_WALKABLE (43 * DEGREES)

#define INSIDE_DEPTH (1 * MM)
#define DEEP_DEPTH (10 * MM)
#define EARLY_GAP (20 * MM) /* how far short of contact a cast may stop */
#define SKIN (50 * MM)      /* how far from surfaces a walker may keep */

static const subject_shape POINT = {SUBJECT_SPHERE, {0, 0, 0}};
static const subject_shape SPHERE = {SUBJECT_SPHERE, {0.3f, 0.3f, 0.3f}};
static const subject_shape CAPSULE = {SUBJECT_CAPSULE, {0.3f, 0.9f, 0.3f}};
static const subject_shape BOX = {SUBJECT_BOX, {0.3f, 0.9f, 0.3f}};

static inline const char *shape_name(const subject_shape *shape)
{
    static const char *const names[] = {"sphere", "capsule", "box"};
    return shape->half[0] > 0 ? names[shape->kind] : "ray";
}

static inline subject_walker standard_walker(const subject_shape *shape)
{
    return (subject_walker){*shape, (float)MAX_SLOPE, (float)STEP_HEIGHT, (float)GRAVITY};
}

#endif
