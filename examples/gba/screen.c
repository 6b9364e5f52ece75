#include "screen.h"

#include <math.h>

#define DISPLAY (*(volatile uint16_t *)0x04000000)
#define SCAN_LINE (*(volatile uint16_t *)0x04000006)
#define PIXELS ((volatile uint16_t(*)[WIDTH])0x06000000)
#define RGB(red, green, blue) ((uint16_t)((red) | (green) << 5 | (blue) << 10))

enum { WIDTH = 240, HEIGHT = 160, BITMAP_MODE = 0x403 };
enum { BODY_RADIUS = 5, BODY_HALF_HEIGHT = 12, BAR_TOP = HEIGHT - 4 }; /* pixels */

typedef struct point {
    int x, y, nearness;
} point;

static uint16_t nearness[HEIGHT][WIDTH], scenery[HEIGHT][WIDTH];

static point project(colli_vec3 p)
{
    return (point){WIDTH / 2 + (int)(11 * (p.x - p.z)), (int)(38 + 5.5f * (p.x + p.z) - 13 * p.y),
                   (int)(1000 + 100 * (p.x + p.y + p.z))};
}

static int is_on_screen(int x, int y) { return x >= 0 && x < WIDTH && y >= 0 && y < BAR_TOP; }
static int least(int a, int b) { return a < b ? a : b; }
static int most(int a, int b) { return a > b ? a : b; }

static int twice_area(point a, point b, int x, int y)
{
    return (b.y - a.y) * (x - a.x) - (b.x - a.x) * (y - a.y);
}

static uint16_t shade(const colli_vec3 *corners)
{
    colli_vec3 normal = colli_vec3_cross(colli_vec3_sub(corners[1], corners[0]),
                                         colli_vec3_sub(corners[2], corners[0]));
    float lit = colli_vec3_dot(normal, colli_vec3_make(7, 13, 2));
    int grey = 7 + (int)(lit / sqrtf(colli_vec3_dot(normal, normal)) + 4 * corners[0].y / 2.5f);
    return RGB(grey, grey + 1, grey + 4);
}

static void draw_triangle(void *user, const colli_vec3 *corners, uint32_t colour)
{
    (void)user;
    (void)colour;
    point a = project(corners[0]), b = project(corners[1]), c = project(corners[2]);
    int whole = twice_area(a, b, c.x, c.y);
    if (whole <= 0) return; /* It faces away. */
    uint16_t shaded = shade(corners);
    for (int y = least(a.y, least(b.y, c.y)); y <= most(a.y, most(b.y, c.y)); y++)
        for (int x = least(a.x, least(b.x, c.x)); x <= most(a.x, most(b.x, c.x)); x++) {
            int of_a = twice_area(b, c, x, y), of_b = twice_area(c, a, x, y);
            int of_c = whole - of_a - of_b;
            if (of_a < 0 || of_b < 0 || of_c < 0 || !is_on_screen(x, y)) continue;
            int here = (of_a * a.nearness + of_b * b.nearness + of_c * c.nearness) / whole;
            if (here <= nearness[y][x]) continue;
            nearness[y][x] = (uint16_t)here;
            PIXELS[y][x] = scenery[y][x] = shaded;
        }
}

void draw_level(const colli_geometry *level)
{
    DISPLAY = BITMAP_MODE;
    colli_debug_geometry(level, NULL, &(colli_pen){.triangle = draw_triangle});
}

/* A colour of zero rubs it out. */
static void draw_body(point centre, uint16_t colour)
{
    for (int down = -BODY_HALF_HEIGHT; down <= BODY_HALF_HEIGHT; down++) {
        int into_cap = most(most(down, -down) - BODY_HALF_HEIGHT + BODY_RADIUS, 0);
        for (int right = -BODY_RADIUS; right <= BODY_RADIUS; right++) {
            int x = centre.x + right, y = centre.y + down;
            if (right * right + into_cap * into_cap >= BODY_RADIUS * BODY_RADIUS) continue;
            if (is_on_screen(x, y) && nearness[y][x] < centre.nearness + 60 - 7 * down)
                PIXELS[y][x] = colour ? colour : scenery[y][x];
        }
    }
}

void draw_frame(colli_vec3 centre, uint32_t cycles)
{
    static point drawn;
    point next = project(centre);
    int bar = (int)(cycles / (CYCLES_A_FRAME / WIDTH));
    while (SCAN_LINE != HEIGHT) continue;
    draw_body(drawn, 0);
    draw_body(drawn = next, RGB(31, 22, 6));
    for (int x = 0; x < WIDTH; x++)
        PIXELS[BAR_TOP + 1][x] = PIXELS[BAR_TOP + 2][x] = x == WIDTH / 2 ? RGB(31, 31, 31)
                                                          : x < bar      ? RGB(9, 26, 24)
                                                                         : RGB(4, 5, 7);
}
