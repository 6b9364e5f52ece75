/* For ./dev size: writes a baked flight of stairs as C, for walk_baked.c. */
#include <colli/bake.h>
#include <colli/mesh.h>
#include <stdio.h>

enum { STEPS = 8, QUADS = 2 * STEPS + 1 };

/* A point of the stairs' outline, which begins with a long floor. */
static colli_vec3 outline(int index, float z)
{
    int run = (index - 1) / 2, rise = index / 2;
    return colli_vec3_make(index ? 0.4f * (float)run : -20, 0.2f * (float)rise, z);
}

int main(void)
{
    static colli_vec3 corners[6 * QUADS];
    static uint32_t words[1024];
    for (int i = 0; i < 6 * QUADS; i++) {
        int corner = (i % 6 - i % 6 / 3) % 4;
        corners[i] = outline(i / 6 + corner / 2, corner % 3 ? 9 : -9);
    }
    const colli_triangles soup = {
        .vertices = corners, .vertex_count = 6 * QUADS, .triangle_count = 2 * QUADS};
    colli_geometry *mesh;
    size_t size;
    if (colli_mesh_create(&soup, NULL, NULL, &mesh) < 0 ||
        colli_bake_save(mesh, NULL, words, sizeof words, &size) < 0)
        return 1;
    colli_geometry_destroy(mesh);
    printf("#include <stdint.h>\nconst uint32_t stairs[%zu] = {\n", sizeof words / sizeof *words);
    for (size_t i = 0; i < size / sizeof *words; i++) printf("%lu,\n", (unsigned long)words[i]);
    return puts("};") < 0;
}
