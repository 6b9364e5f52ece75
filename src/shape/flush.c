#include "shape/flush.h"

/* In units of `slack`: a ray that starts on a solid's edge, and is outside again within this
 * distance, counts as leaving the solid. That covers angles down to one degree. */
#define FLUSH_DEPARTURE 128

/* The ray starts `height` above a face, and climbs by `rate` over the whole move. */
typedef struct flush_face {
    float height, rate;
} flush_face;

typedef struct flush_solid {
    const convex *solid;
    vec3 start, move; /* relative to the solid's centre */
    uint32_t face_count;
    float slack, level; /* a height within `slack` or a rate within `level` counts as zero */
} flush_solid;

HOT_INLINE flush_face flush_face_at(const flush_solid *s, uint32_t i)
{
    const colli_plane *planes = s->solid->planes;
    if (planes)
        return (flush_face){plane_distance(planes[i], s->start), v_dot(planes[i].normal, s->move)};
    int axis = (int)i / 2;
    float at = v_at(s->start, axis), rate = v_at(s->move, axis);
    float half = v_at(s->solid->axes[axis], axis);
    return i % 2 ? (flush_face){at - half, rate} : (flush_face){-at - half, -rate};
}

static vec3 flush_normal(const flush_solid *s, uint32_t i)
{
    return s->solid->planes ? s->solid->planes[i].normal : v_on_axis((int)i / 2, i % 2 ? 1 : -1);
}

static uint32_t flush_faces_entered(const flush_solid *s, float fraction)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->face_count; i++) {
        flush_face f = flush_face_at(s, i);
        count += f.rate < -s->level && f.height + fraction * f.rate > -2 * s->slack;
    }
    return count;
}

bool colli_flush_clip(const convex *solid, vec3 from, vec3 move, float reach, flush_hit *hit)
{
    float length = v_max_norm(move);
    flush_solid s = {.solid = solid, .start = v_sub(from, solid->centre), .move = move};
    s.face_count = solid->planes ? solid->plane_count : 6;
    s.slack = SWEPT_BOX_SLACK / 2 * (reach + v_max_norm(s.start));
    s.level = SWEPT_BOX_SLACK * length + SWEPT_BOX_STILL;

    float enter = -FLT_MAX, leave = FLT_MAX;
    uint32_t entry_face = 0, top_face = 0;
    float entry_height = -FLT_MAX, top = -FLT_MAX; /* over the entry face, and over the highest */
    for (uint32_t i = 0; i < s.face_count; i++) {
        flush_face f = flush_face_at(&s, i);
        if (top < f.height) top = f.height, top_face = i;
        if (f.rate >= -s.level && f.height > s.slack) return false;
        if (f_abs(f.rate) <= s.level) continue;
        bool leaves = f.rate > 0;
        /* The ray starts in this face's plane, and heads clearly away. */
        if (f.height >= -s.slack && 2 * length < FLUSH_DEPARTURE * f.rate) return false;
        float crossing = ((leaves ? s.slack : 0) - f.height) / f.rate;
        if (leaves) leave = f_min(leave, crossing);
        else if (enter < crossing) enter = crossing, entry_height = f.height, entry_face = i;
    }
    if (top < -s.slack) {
        *hit = (flush_hit){.score = top, .normal = flush_normal(&s, top_face), .faces = 0};
        return true;
    }
    if (leave < enter || entry_height < -s.slack) return false;
    if (leave <= FLUSH_DEPARTURE * s.slack / length && top <= s.slack) return false;
    float fraction = f_max(enter, 0);
    *hit = (flush_hit){.score = fraction,
                       .tie = -4 * s.slack / flush_face_at(&s, entry_face).rate,
                       .normal = flush_normal(&s, entry_face),
                       .faces = flush_faces_entered(&s, fraction)};
    return true;
}
