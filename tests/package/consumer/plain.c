/* An engine whose vector is a plain struct, which colli's structs hold too. */
typedef struct Vector {
    float x, y, z;
} Vector;

#define COLLI_VEC3_TYPE Vector
#include <colli/colli.h>

/* Drops a box on a floor. It slides on, and comes to rest just above. */
static int slides(void)
{
    const Vector low = {-9, -1, -9}, high = {9, 0, 9}, half = {0.5f, 1, 0.5f}, move = {2, -5, 0};
    const colli_aabb ground = {low, high};
    Vector position = {0, 2, 0};
    colli_slide_result result;
    if (colli_slide_boxes(&ground, 1, &half, &position, &move, NULL, &position, &result) !=
        COLLI_HIT)
        return 0;
    Vector normal = result.contacts[0].normal;
    return normal.y > 0.999f && position.x > 1.99f && position.y > 1 && position.y < 1.02f;
}

/* A caller's fast math must not reach the library's checks. */
static int refuses_nan(void)
{
    const uint32_t nan_bits[3] = {0x7fc00000, 0, 0};
    Vector out;
    return colli_transform_to_world(NULL, (const void *)nan_bits, &out) == COLLI_ERROR_NOT_FINITE;
}

int main(void) { return colli_version() == COLLI_VERSION && slides() && refuses_nan() ? 0 : 1; }
