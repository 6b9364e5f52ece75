#include "driver.h"

#include "reference/rules.h"
#include "support.h"

enum { ANYWHERE, ALONG_AXIS, INTO_CORNER, GRAZE, REVERSE, THRASH, STAND };

driver driver_start(world *w, const pace *p, rng plan)
{
    return (driver){.world = w, .pace = p, .plan = plan};
}

static const triangle *nearby_wall(driver *d, vec centre)
{
    const triangle *choice = NULL;
    for (double margin = 0.25; margin <= 16 && !choice; margin *= 4) {
        triangle_list near = world_near(d->world, &SPHERE, centre, margin);
        uint32_t walls = 0;
        for (uint32_t i = 0; i < near.count; i++) {
            const triangle *t = near.at[i];
            bool is_wall =
                length(flat(t->normal)) > sin(MAX_SLOPE) && triangle_height(t, centre) > 0;
            if (is_wall && rng_below(&d->whim, ++walls) == 0) choice = t;
        }
    }
    return choice;
}

static vec choose_direction(driver *d, vec centre)
{
    vec anywhere = heading(rng_range(&d->whim, 0, 2 * PI));
    if (d->move == STAND) return splat(0);
    if (d->move == ALONG_AXIS) {
        static const vec ways[] = {{1, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, -1}};
        return scale(unit(ways[rng_below(&d->whim, BENCH_COUNT(ways))]), anywhere.x > 0 ? 1 : -1);
    }
    if (d->move == REVERSE && length(d->wish) > 0) return scale(unit(d->wish), -1);

    const triangle *wall =
        d->move == INTO_CORNER || d->move == GRAZE ? nearby_wall(d, centre) : NULL;
    if (!wall) return anywhere;
    if (d->move == INTO_CORNER)
        return unit(flat(sub(wall->corner[rng_below(&d->whim, 3)], centre)));
    double off_normal = (90 - rng_range(&d->whim, 0, 15)) * DEGREES;
    return turn(unit(flat(scale(wall->normal, -1))), anywhere.x > 0 ? off_normal : -off_normal);
}

static void start_move(driver *d, vec centre)
{
    static const int deck[] = {ANYWHERE,    ANYWHERE,    ALONG_AXIS, INTO_CORNER,
                               INTO_CORNER, INTO_CORNER, GRAZE,      GRAZE,
                               REVERSE,     THRASH,      STAND};
    d->move = deck[rng_below(&d->plan, BENCH_COUNT(deck))];
    bool brief = rng_chance(&d->plan, 0.4) && d->move != STAND;
    d->steps_left = (brief ? 1 : 90) + (int)rng_below(&d->plan, 30);
    d->jumps_left = 0;
    if (rng_chance(&d->plan, 0.3)) d->jumps_left = rng_chance(&d->plan, 0.3) ? d->steps_left : 1;
    d->whim = (rng){bench_random(&d->plan)};
    double throttle = rng_chance(&d->plan, 0.2) ? rng_range(&d->plan, 0.1, 1) : 1;
    d->wish = scale(choose_direction(d, centre), throttle * d->pace->speed);
}

subject_input driver_next(driver *d, vec centre)
{
    if (d->steps_left == 0) start_move(d, centre);
    d->steps_left--;
    if (d->move == THRASH) d->wish = turn(d->wish, rng_range(&d->whim, -2, 2));
    double dt = TICK;
    if (d->pace->uneven_time && rng_chance(&d->plan, 0.15))
        dt = 0.001 * pow(250, sqrt(rng_range(&d->plan, 0, 1)));
    double jump = d->jumps_left-- > 0 ? JUMP_SPEED : 0;
    return (subject_input){(float)d->wish.x, (float)d->wish.z, (float)jump, (float)dt};
}
