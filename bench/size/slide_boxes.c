/* For ./dev size: a program that only slides a box among boxes. */
#include <colli/slide.h>

int main(void)
{
    const colli_aabb ground = {{-9, -1, -9}, {9, 0, 9}};
    const colli_vec3 half = {0.5f, 1, 0.5f}, move = {1, -5, 0};
    colli_vec3 position = {0, 2, 0};
    colli_status status =
        colli_slide_boxes(&ground, 1, &half, &position, &move, NULL, &position, NULL);
    return status != COLLI_HIT;
}
