/* Triangulates polygons: as a fan if that covers the polygon, or else with GLU's tessellator. */
#include "tool/common/report.h"
#include "tool/models/model_tree.h"

#include <GL/glu.h>
#include <stdlib.h>

typedef struct polygon {
    model_tree *tree;
    tree_mesh *mesh;
    const uint32_t *corners;
    uint32_t count;
    double normal[3];
} polygon;

/* Twice the vector area of a fan's triangle. */
static void fan_area(const polygon *p, uint32_t hub, uint32_t spoke, double area[3])
{
    const colli_vec3 *v = p->mesh->vertices.items, o = v[p->corners[hub]];
    const colli_vec3 a = v[p->corners[(hub + spoke) % p->count]];
    const colli_vec3 b = v[p->corners[(hub + spoke + 1) % p->count]];
    const double s[3] = {(double)a.x - o.x, (double)a.y - o.y, (double)a.z - o.z};
    const double t[3] = {(double)b.x - o.x, (double)b.y - o.y, (double)b.z - o.z};
    for (int i = 0; i < 3; i++)
        area[i] = s[(i + 1) % 3] * t[(i + 2) % 3] - s[(i + 2) % 3] * t[(i + 1) % 3];
}

/* A fan covers the polygon exactly if none of its triangles is flipped. */
static bool try_fan(const polygon *p, uint32_t hub)
{
    for (uint32_t spoke = 1; spoke + 1 < p->count; spoke++) {
        double area[3];
        fan_area(p, hub, spoke, area);
        if (area[0] * p->normal[0] + area[1] * p->normal[1] + area[2] * p->normal[2] < 0)
            return false;
    }
    for (uint32_t spoke = 1; spoke + 1 < p->count; spoke++) {
        const uint32_t triangle[3] = {p->corners[hub], p->corners[(hub + spoke) % p->count],
                                      p->corners[(hub + spoke + 1) % p->count]};
        append_words(&p->mesh->indices, triangle, 3);
    }
    return true;
}

/* GLU hands vertices around as pointers, which may not be null. */
static void *vertex_handle(uint32_t index)
{
    return (void *)((uintptr_t)index + 1); /* NOLINT(performance-no-int-to-ptr) */
}

static void take_corner(void *handle, void *user)
{
    PUSH(((polygon *)user)->mesh->indices, (uint32_t)((uintptr_t)handle - 1));
}

static void take_crossing(const GLdouble at[3], void *const sources[4], const GLfloat weights[4],
                          void **handle, void *user)
{
    (void)sources, (void)weights;
    *handle = vertex_handle(add_vertex(((polygon *)user)->tree,
                                       colli_vec3_make((float)at[0], (float)at[1], (float)at[2])));
}

/* With this callback set, GLU gives separate triangles and no strips. */
static void ignore_edge(GLboolean is_border) { (void)is_border; }

static void fail_to_cut(GLenum error, void *user)
{
    fail("%s: a polygon cannot be cut into triangles: %s", ((polygon *)user)->tree->path,
         (const char *)gluErrorString(error));
}

static void tessellate(polygon *p)
{
    typedef void (*callback)(void);
    GLUtesselator *glu = gluNewTess();
    if (!glu) fail("out of memory");
    gluTessCallback(glu, GLU_TESS_VERTEX_DATA, (callback)take_corner);
    gluTessCallback(glu, GLU_TESS_COMBINE_DATA, (callback)take_crossing);
    gluTessCallback(glu, GLU_TESS_EDGE_FLAG, (callback)ignore_edge);
    gluTessCallback(glu, GLU_TESS_ERROR_DATA, (callback)fail_to_cut);
    gluTessNormal(glu, p->normal[0], p->normal[1], p->normal[2]);
    gluTessBeginPolygon(glu, p);
    gluTessBeginContour(glu);
    for (uint32_t i = 0; i < p->count; i++) {
        const colli_vec3 v = p->mesh->vertices.items[p->corners[i]];
        gluTessVertex(glu, (GLdouble[]){v.x, v.y, v.z}, vertex_handle(p->corners[i]));
    }
    gluTessEndContour(glu);
    gluTessEndPolygon(glu);
    gluDeleteTess(glu);
}

void add_polygon(model_tree *t, const uint32_t *corners, uint32_t count, uint32_t material)
{
    polygon p = {.tree = t,
                 .mesh = &t->meshes.items[t->meshes.count - 1],
                 .corners = corners,
                 .count = count};
    if (count < 3) {
        add_remark(t, SKIPPED_LINES);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        if (corners[i] >= p.mesh->vertices.count)
            fail("%s: cannot be read as a model: a face names a vertex that does not exist",
                 t->path);
    for (uint32_t spoke = 1; count > 3 && spoke + 1 < count; spoke++) {
        double area[3];
        fan_area(&p, 0, spoke, area);
        for (int i = 0; i < 3; i++) p.normal[i] += area[i];
    }
    if (!try_fan(&p, 0) && !try_fan(&p, 1)) tessellate(&p);
    while (p.mesh->materials.count < p.mesh->indices.count / 3) PUSH(p.mesh->materials, material);
}
