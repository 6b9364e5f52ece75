/* An engine on cglm. It is built as it is, and with COLLI_VEC3_TYPE as cglm's struct, vec3s. */
#include <cglm/struct.h>

#include <colli/colli.h>

int main(void)
{
    mat4 matrix;
    vec3 point = {1, 2, 3}, expected, placed;
    glm_translate_make(matrix, (vec3){4, 5, 6});
    glm_rotate(matrix, 0.7f, (vec3){1, 2, 2});
    glm_scale(matrix, (vec3){2, 3, 0.5f});
    glm_mat4_mulv3(matrix, point, 1, expected);

    colli_transform transform;
    if (colli_transform_from_matrix(matrix, &transform) != COLLI_OK) return 1;
    if (colli_transform_to_world(&transform, point, placed) != COLLI_OK) return 2;
    if (glm_vec3_distance(placed, expected) > 1e-4f) return 3;
#ifdef COLLI_VEC3_TYPE
    if (glms_vec3_distance(transform.position, (vec3s){{4, 5, 6}}) > 0) return 4;
#endif
    return 0;
}
