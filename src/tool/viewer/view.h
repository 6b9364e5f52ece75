/* What goes on the viewer's page. */
#ifndef COLLI_TOOL_VIEW_H
#define COLLI_TOOL_VIEW_H

#include "tool/levels/level.h"
#include "tool/models/model.h"
#include "tool/viewer/page.h"

typedef struct recording_view {
    uint32_t first_tick, last_tick; /* the range of ticks whose calls are shown */
    bool has_up;                    /* if false, the first character's up is used */
} recording_view;

void show_recording(page *p, const char *path, recording_view view);

void show_scene(page *p, const level *l);
void show_model(page *p, const model *m);

/* `parts` names what is counted by `count`, such as "triangles". */
void show_geometry(page *p, const colli_geometry *geometry, const char *parts, uint32_t count);

#endif
