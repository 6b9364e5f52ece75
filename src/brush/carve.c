/* Each pair of planes meets in a line, and clipping that line by the other planes leaves an edge.
 * The ends of the edges are the corners, and the two planes of an edge give its bevels. */
#include "brush/carve.h"

/* Normals that differ by less than this many radians are the same but for float rounding. */
#define BRUSH_SAME_DIRECTION 2e-7

/* The rounding of a few operations on doubles, with a wide margin. Relative, or in radians. */
#define BRUSH_EPSILON 1e-12

/* Twice what Euler's formula allows, since rounding can split a corner. */
#define CARVE_CORNERS(planes) (4 * (planes))
/* The faces, six axial bevels, and up to three more for each of some 3 * planes edges. */
#define CARVE_PLANES(planes) (10 * (planes) + 6)

typedef struct carve_edge {
    uint32_t first, second; /* the planes that meet there */
    double along[3], ends[2][3];
} carve_edge;

static double carve_dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void carve_cross(const double a[3], const double b[3], double out[3])
{
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static double carve_abs(double a) { return a < 0 ? -a : a; }

/* Returns the vector's old length. */
static double carve_normalise(double v[3])
{
    double length = sqrt(carve_dot(v, v));
    for (int i = 0; i < 3 && length > 0; i++) v[i] /= length;
    return length;
}

static bool carve_near(const double a[3], const double b[3], double within)
{
    double gap[3] = {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
    return carve_dot(gap, gap) <= within * within;
}

static void carve_widen(vec3 v, double out[3])
{
    for (int i = 0; i < 3; i++) out[i] = (double)v_at(v, i);
}

static vec3 carve_round(const double v[3]) { return v_make((float)v[0], (float)v[1], (float)v[2]); }

size_t colli_carve_size(uint32_t room)
{
    return room * sizeof(carve_plane) + CARVE_CORNERS(room) * sizeof(double[3]) +
           CARVE_PLANES(room) * sizeof(colli_plane);
}

void colli_carve_start(carving *c, void *block, uint32_t room)
{
    *c = (carving){.given = block, .room = room};
    c->corners = (void *)(c->given + room);
    c->planes = (void *)(c->corners + CARVE_CORNERS(room));
}

/* Checks and adds a plane. If several planes face the same way, only the innermost is kept. */
static colli_status carve_read_plane(carving *c, colli_plane given)
{
    for (int i = 0; i < 4; i++)
        if (check_float(i < 3 ? v_at(given.normal, i) : given.offset) == COLLI_ERROR_NOT_FINITE)
            return COLLI_ERROR_NOT_FINITE;
    carve_plane plane = {.is_face = false};
    carve_widen(given.normal, plane.normal);
    double length = carve_normalise(plane.normal);
    if (length == 0) return COLLI_ERROR_DEGENERATE;
    plane.offset = (double)given.offset / length;

    carve_plane *twin = c->given, *end = c->given + c->given_count;
    while (twin < end && !carve_near(twin->normal, plane.normal, BRUSH_SAME_DIRECTION)) twin++;
    if (twin == end) c->given_count++;
    if (twin == end || plane.offset < twin->offset) *twin = plane;
    return COLLI_OK;
}

/* Clips the line through `point` to the solid. Returns COLLI_HIT if an edge is left, COLLI_MISS if
 * none is, and an error if the edge is unbounded. */
static colli_status carve_clip(const carving *c, const double point[3], carve_edge *edge)
{
    double low = -DBL_MAX, high = DBL_MAX, slack = BRUSH_EPSILON * sqrt(carve_dot(point, point));
    bool has_low = false, has_high = false;
    for (uint32_t i = 0; i < c->given_count; i++) {
        if (i == edge->first || i == edge->second) continue;
        double slope = carve_dot(c->given[i].normal, edge->along);
        double room = c->given[i].offset - carve_dot(c->given[i].normal, point);
        if (carve_abs(slope) <= BRUSH_EPSILON) {
            if (room < -slack) return COLLI_MISS;
            continue;
        }
        double cut = room / slope;
        if (slope > 0 && cut < high) high = cut;
        if (slope < 0 && cut > low) low = cut;
        if (low + slack >= high) return COLLI_MISS;
        has_high |= slope > BRUSH_SAME_DIRECTION;
        has_low |= slope < -BRUSH_SAME_DIRECTION;
    }
    if (!has_low || !has_high) return COLLI_ERROR_LIMIT;
    for (int i = 0; i < 3; i++) {
        edge->ends[0][i] = point[i] + low * edge->along[i];
        edge->ends[1][i] = point[i] + high * edge->along[i];
    }
    return COLLI_HIT;
}

static colli_status carve_find_edge(const carving *c, carve_edge *edge)
{
    const carve_plane *a = &c->given[edge->first], *b = &c->given[edge->second];
    carve_cross(a->normal, b->normal, edge->along);
    double sine = carve_normalise(edge->along), across[3], point[3];
    if (sine <= BRUSH_EPSILON) return COLLI_MISS;
    carve_cross(edge->along, a->normal, across);
    double distance = (b->offset - a->offset * carve_dot(a->normal, b->normal)) / sine;
    for (int i = 0; i < 3; i++) point[i] = a->offset * a->normal[i] + distance * across[i];
    return carve_clip(c, point, edge);
}

/* Calls `use` for each edge, and returns the number of edges. */
static colli_status carve_each_edge(carving *c, colli_status (*use)(carving *, const carve_edge *))
{
    colli_status count = 0;
    carve_edge edge;
    for (edge.second = 1; edge.second < c->given_count; edge.second++)
        for (edge.first = 0; edge.first < edge.second; edge.first++) {
            colli_status found = carve_find_edge(c, &edge);
            TRY(found == COLLI_HIT ? use(c, &edge) : found);
            count += found;
        }
    return count;
}

static void carve_note_edge(carve_plane *plane, const double along[3])
{
    double turn[3];
    carve_cross(plane->first_edge, along, turn);
    if (carve_dot(turn, turn) > BRUSH_EPSILON * BRUSH_EPSILON) plane->is_face = true;
    else memcpy(plane->first_edge, along, sizeof plane->first_edge);
}

static colli_status carve_measure(carving *c, const carve_edge *edge)
{
    carve_note_edge(&c->given[edge->first], edge->along);
    carve_note_edge(&c->given[edge->second], edge->along);
    for (int i = 0; i < 6; i++) {
        double at = edge->ends[i / 3][i % 3];
        if (carve_abs(at) > (double)COLLI_MAX_COORDINATE) return COLLI_ERROR_LIMIT;
        if (at < c->low[i % 3]) c->low[i % 3] = at;
        if (at > c->high[i % 3]) c->high[i % 3] = at;
    }
    return COLLI_OK;
}

/* A length too small for a float to resolve, given the solid's size along an axis. */
static double carve_resolution(const carving *c, int axis)
{
    return (double)FLOAT_STEP / 2 * (c->high[axis] - c->low[axis]);
}

static bool carve_same_corner(const carving *c, const double a[3], const double b[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (carve_abs(a[axis] - b[axis]) > carve_resolution(c, axis)) return false;
    return true;
}

static colli_status carve_add_corners(carving *c, const carve_edge *edge)
{
    for (int end = 0; end < 2; end++) {
        uint32_t i = 0;
        while (i < c->hull.corner_count && !carve_same_corner(c, c->corners[i], edge->ends[end]))
            i++;
        if (i < c->hull.corner_count) continue;
        if (i == CARVE_CORNERS(c->room)) return COLLI_ERROR_LIMIT;
        memcpy(c->corners[c->hull.corner_count++], edge->ends[end], sizeof *c->corners);
    }
    return COLLI_OK;
}

/* Adds the plane with this normal that just touches the solid, unless it is there already. */
static colli_status carve_add_plane(carving *c, const double normal[3])
{
    double known[3], centre[3], offset = -DBL_MAX;
    for (uint32_t i = 0; i < c->hull.plane_count; i++) {
        carve_widen(c->planes[i].normal, known);
        if (carve_near(known, normal, BRUSH_SAME_DIRECTION / 2)) return COLLI_OK;
    }
    if (c->hull.plane_count == CARVE_PLANES(c->room)) return COLLI_ERROR_LIMIT;
    for (uint32_t i = 0; i < c->hull.corner_count; i++) {
        double reach = carve_dot(normal, c->corners[i]);
        if (reach > offset) offset = reach;
    }
    carve_widen(c->hull.centre, centre);
    offset -= carve_dot(normal, centre);
    c->planes[c->hull.plane_count++] = (colli_plane){carve_round(normal), (float)offset};
    return COLLI_OK;
}

/* Seen along an axis, an edge is on the silhouette if one of its faces points toward the eye and
 * the other away. Only then can a box's edge rest on it. The bevel's normal is the blend of the two
 * face normals that is at right angles to the axis. */
static colli_status carve_add_bevels(carving *c, const carve_edge *edge)
{
    const double *a = c->given[edge->first].normal, *b = c->given[edge->second].normal;
    for (int axis = 0; axis < 3; axis++) {
        if (a[axis] * b[axis] >= 0) continue;
        double bevel[3];
        for (int i = 0; i < 3; i++)
            bevel[i] = i == axis ? 0 : a[i] * carve_abs(b[axis]) + b[i] * carve_abs(a[axis]);
        if (carve_normalise(bevel) > 0) TRY(carve_add_plane(c, bevel));
    }
    return COLLI_OK;
}

/* The mean of the corners is well inside, unless the solid is flat. */
static colli_status carve_find_centre(carving *c)
{
    double mean[3] = {0, 0, 0};
    for (uint32_t i = 0; i < 3 * c->hull.corner_count; i++)
        mean[i % 3] += c->corners[i / 3][i % 3] / c->hull.corner_count;
    c->hull.centre = carve_round(mean);
    for (const carve_plane *p = c->given; p < c->given + c->given_count; p++) {
        double least = BRUSH_EPSILON * carve_abs(p->offset);
        for (int axis = 0; axis < 3; axis++)
            least += carve_abs(p->normal[axis]) * carve_resolution(c, axis);
        if (p->offset - carve_dot(p->normal, mean) <= least) return COLLI_ERROR_DEGENERATE;
    }
    return COLLI_OK;
}

static colli_status carve_add_planes(carving *c)
{
    for (uint32_t i = 0; i < c->given_count; i++)
        if (c->given[i].is_face) TRY(carve_add_plane(c, c->given[i].normal));
    c->hull.face_count = c->hull.plane_count;
    if (c->hull.face_count < 4 || c->hull.corner_count < 4) return COLLI_ERROR_DEGENERATE;
    for (int i = 0; i < 6; i++) {
        double axial[3] = {0, 0, 0};
        axial[i / 2] = i % 2 ? 1 : -1;
        TRY(carve_add_plane(c, axial));
    }
    c->is_box = c->hull.plane_count == 6;
    return c->is_box ? COLLI_OK : carve_each_edge(c, carve_add_bevels);
}

colli_status colli_carve(carving *c, const colli_brush *brush)
{
    TRY(CHECK_RESERVED(brush));
    if (brush->plane_count > c->room) return COLLI_ERROR_LIMIT;
    if (brush->plane_count && !brush->planes) return COLLI_ERROR_NULL;
    c->given_count = 0;
    for (uint32_t i = 0; i < brush->plane_count; i++) TRY(carve_read_plane(c, brush->planes[i]));
    if (c->given_count < 4) return COLLI_ERROR_LIMIT;

    carve_widen(v_splat(FLT_MAX), c->low);
    carve_widen(v_splat(-FLT_MAX), c->high);
    colli_status edges = carve_each_edge(c, carve_measure);
    if (edges <= 0) return edges ? edges : COLLI_ERROR_DEGENERATE;
    c->bounds = (colli_aabb){carve_round(c->low), carve_round(c->high)};
    c->hull = (brush_hull){.face_count = 0};
    TRY(carve_each_edge(c, carve_add_corners));
    TRY(carve_find_centre(c));
    TRY(carve_add_planes(c));
    return COLLI_OK;
}

void colli_carve_write(const carving *c, brush_hull *hull)
{
    colli_plane *planes = (void *)(hull + 1);
    vec3 *corners = (void *)(planes + c->hull.plane_count);
    double centre[3], corner[3];
    *hull = c->hull;
    memcpy(planes, c->planes, hull->plane_count * sizeof *planes);
    carve_widen(hull->centre, centre);
    for (uint32_t i = 0; i < hull->corner_count; i++) {
        for (int axis = 0; axis < 3; axis++) corner[axis] = c->corners[i][axis] - centre[axis];
        corners[i] = carve_round(corner);
    }
}
