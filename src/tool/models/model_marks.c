#include "tool/models/model_marks.h"

#include "tool/common/report.h"
#include "tool/common/text.h"
#include "tool/maps/map_contents.h"

#include <colli/brush.h>
#include <colli/fit.h>
#include <colli/scene.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct mark_rule {
    const char *word;
    marks meaning;
} mark_rule;

/* Godot's name suffixes, which follow '-', '_' or '$'. */
static const mark_rule godot_suffixes[] = {
    {"col", {.form = FORM_TRIANGLES}},
    {"convcol", {.form = FORM_HULL}},
    {"colonly", {.form = FORM_TRIANGLES, .is_proxy = true, .is_volume = true}},
    {"convcolonly", {.form = FORM_HULL, .is_proxy = true, .is_volume = true}},
    {"noimp", {.is_omitted = true}},
    {"rigid", {.form = FORM_HULL, .role = COLLI_ROLE_MOVING}},
    {"navmesh", {.form = FORM_NONE}},
    {"occonly", {.form = FORM_NONE}},
    {0}};

/* colli's own marks: a name suffix after '-', or the value of the key colli_role. */
static const mark_rule roles[] = {
    {"still", {.role = COLLI_ROLE_STILL}},
    {"moving", {.role = COLLI_ROLE_MOVING}},
    {"trigger",
     {.role = COLLI_ROLE_TRIGGER, .contents = COLLI_CONTENTS_TRIGGER, .is_volume = true}},
    {"water", {.role = COLLI_ROLE_LIQUID, .contents = COLLI_CONTENTS_WATER, .is_volume = true}},
    {"slime", {.role = COLLI_ROLE_LIQUID, .contents = COLLI_CONTENTS_SLIME, .is_volume = true}},
    {"lava", {.role = COLLI_ROLE_LIQUID, .contents = COLLI_CONTENTS_LAVA, .is_volume = true}},
    {"nocol", {.form = FORM_NONE}},
    {"boxes", {.form = FORM_BOXES}},
    {0}};

static const mark_rule unreal_prefixes[] = {
    {"UCX_", {.form = FORM_HULLS, .is_proxy = true, .is_numbered = true}},
    {"UBX_", {.form = FORM_BOX, .is_proxy = true, .is_numbered = true}},
    {"USP_", {.form = FORM_SPHERE, .is_proxy = true, .is_numbered = true}},
    {"UCP_", {.form = FORM_CAPSULE, .is_proxy = true, .is_numbered = true}},
    {0}};

static void add_meaning(marks *to, const marks *more)
{
    if (more->form) to->form = more->form;
    if (more->role) {
        to->role = more->role;
        to->contents = more->contents;
    }
    to->is_omitted |= more->is_omitted;
    to->is_proxy |= more->is_proxy;
    to->is_volume |= more->is_volume;
    to->is_numbered |= more->is_numbered;
}

char *copy_number_of(char *name)
{
    char *dot = strrchr(name, '.');
    bool is_number = dot && dot[1] && !dot[1 + strspn(dot + 1, "0123456789")];
    return is_number ? dot : name + strlen(name);
}

/* Removes one suffix. As in Godot, trailing digits, underscores and spaces are ignored. */
static bool strip_suffix(char *name, const mark_rule *rule, const char *separators, marks *found)
{
    char *end = copy_number_of(name);
    while (end > name && (isdigit((unsigned char)end[-1]) || end[-1] == '_' || end[-1] == ' '))
        end--;
    for (; rule->word; rule++) {
        size_t length = strlen(rule->word);
        if ((size_t)(end - name) <= length) continue;
        char *start = end - length - 1;
        if (!strchr(separators, *start) || strncasecmp(start + 1, rule->word, length) != 0)
            continue;
        memmove(start, end, strlen(end) + 1);
        add_meaning(found, &rule->meaning);
        return true;
    }
    return false;
}

#define MAX_SUFFIXES 4

marks strip_marks(char *name)
{
    marks found = {0};
    for (int i = 0; i < MAX_SUFFIXES; i++)
        if (!strip_suffix(name, godot_suffixes, "-_$", &found))
            strip_suffix(name, roles, "-", &found);
    for (const mark_rule *rule = unreal_prefixes; rule->word; rule++) {
        size_t length = strlen(rule->word);
        if (strncasecmp(name, rule->word, length) != 0) continue;
        memmove(name, name + length, strlen(name + length) + 1);
        add_meaning(&found, &rule->meaning);
    }
    return found;
}

const char *node_value(const model_tree *t, uint32_t node, const char *key)
{
    const tree_node *n = &t->nodes.items[node];
    for (uint32_t i = n->first_key; i < n->first_key + n->key_count; i++)
        if (strcasecmp(tree_text(t, t->keys.items[i].name), key) == 0)
            return tree_text(t, t->keys.items[i].value);
    return "";
}

/* A "classname" key has the same meaning as in a .map file. */
static void read_class(const char *class_name, marks *found)
{
    static const char *const relays[] = {"trigger_relay", "trigger_counter", "trigger_always",
                                         NULL};
    uint32_t contents = contents_of_class(class_name);
    if (is_moving_class(class_name)) found->role = COLLI_ROLE_MOVING;
    if (contents == MAP_HOLLOW) found->form = FORM_NONE;
    if (contents == MAP_HOLLOW || contents == MAP_UNDECIDED) return;
    found->role = contents == COLLI_CONTENTS_TRIGGER ? COLLI_ROLE_TRIGGER : COLLI_ROLE_LIQUID;
    found->contents = contents;
    found->is_volume |= !matches_any(relays, class_name);
}

void read_marked_keys(const model_tree *t, uint32_t node, marks *found)
{
    const char *name = tree_text(t, t->nodes.items[node].name);
    const char *role = node_value(t, node, "colli_role"),
               *boxes = node_value(t, node, "colli_boxes");
    if (!found->role) read_class(node_value(t, node, "classname"), found);
    if (*role) {
        const mark_rule *rule = roles;
        while (rule->word && strcasecmp(rule->word, role) != 0) rule++;
        if (!rule->word)
            fail("%s: colli_role of '%s' takes still, moving, trigger, water, slime, lava, "
                 "nocol or boxes, not '%s'",
                 t->path, name, role);
        add_meaning(found, &rule->meaning);
    }
    if (!*boxes) return;
    double count;
    if (!parse_numbers(boxes, &count, 1) || count < 1 || count > COLLI_MAX_FIT_BOXES ||
        count != floor(count))
        fail("%s: colli_boxes of '%s' takes a whole number from 1 to %u, not '%s'", t->path, name,
             COLLI_MAX_FIT_BOXES, boxes);
    found->form = FORM_BOXES;
    found->boxes = (uint32_t)count;
}

bool has_marks(const char *name)
{
    char *stripped = copy_text(name);
    strip_marks(stripped);
    const bool differs = strcmp(stripped, name) != 0;
    free(stripped);
    return differs;
}
