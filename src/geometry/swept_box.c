#include "geometry/swept_box.h"

NO_INLINE void colli_swept_box_fit(swept_box *c, const visitor *v)
{
    for (int axis = 0; axis < 3; axis++) {
        float from = v_at(v->from, axis), half = v_at(v->half, axis);
        half += SWEPT_BOX_SLACK * (f_abs(from) + half) + SWEPT_BOX_STILL;
        c->low[axis] = from - half;
        c->high[axis] = from + half;
    }
}

void colli_swept_box_start(swept_box *c, const visitor *v)
{
    for (int axis = 0; axis < 3; axis++) {
        float move = v_at(v->move, axis);
        c->moves[axis] = f_abs(move) > SWEPT_BOX_STILL;
        c->move[axis] = c->moves[axis] ? move : 0;
        c->early[axis] = c->moves[axis] ? (1 - SWEPT_BOX_SLACK) / move : 0;
        c->late[axis] = c->moves[axis] ? (1 + SWEPT_BOX_SLACK) / move : 0;
    }
    colli_swept_box_fit(c, v);
}

bool colli_swept_box_clip_box(const swept_box *c, const colli_aabb *box, interval *s)
{
    return swept_box_clip(c, 0, box->min.x, box->max.x, s) &&
           swept_box_clip(c, 1, box->min.y, box->max.y, s) &&
           swept_box_clip(c, 2, box->min.z, box->max.z, s);
}
