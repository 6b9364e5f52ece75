// An engine on glm, whose vectors go into calls and stand in colli's structs.
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>

#define COLLI_VEC3_TYPE glm::vec3
#include <colli/colli.h>

int main()
{
    const glm::vec3 centre(4, 5, 6), move(0, -10, 0), point(1, 2, 3);
    const glm::mat4 matrix = glm::rotate(glm::translate(glm::mat4(1), centre), 0.7f, point);
    colli_transform transform = {};
    glm::vec3 placed;
    if (colli_transform_from_matrix(&matrix, &transform) != COLLI_OK) return 1;
    if (colli_transform_to_world(&transform, &move, &placed) != COLLI_OK) return 2;
    if (glm::distance(placed, glm::vec3(matrix * glm::vec4(move, 1))) > 1e-4f) return 3;

    const colli_shape ball = colli_shape_sphere(1);
    const glm::vec3 above = centre + glm::vec3(0, 3, 0);
    colli_hit hit;
    if (colli_shape_ray(&ball, &transform.position, &above, &move, &hit) != COLLI_HIT) return 4;
    return glm::distance(hit.point - hit.normal, centre) < 1e-3f ? 0 : 5;
}
