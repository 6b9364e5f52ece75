#include "walk/walker.h"

void colli_go_back(walker *w, vec3 at, const walk_progress *progress)
{
    w->mover.at = at;
    w->progress = *progress;
    colli_mover_find_contacts(&w->mover);
}
