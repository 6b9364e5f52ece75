#include "tool/models/model_objects.h"

#include "tool/common/report.h"
#include "tool/common/text.h"
#include "tool/models/solids.h"

#include <colli/brush.h>
#include <colli/scene.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Where a node has no mark, fall back on the file's own colliders and animations. */
static void fill_in_marks(const tree_node *node, marks *marked)
{
    if (!marked->form) marked->form = node->form;
    if (marked->role || (node->body && !node->animated)) return;
    marked->role =
        node->animated && node->role != COLLI_ROLE_TRIGGER ? COLLI_ROLE_MOVING : node->role;
    if (marked->role == COLLI_ROLE_TRIGGER) marked->contents = COLLI_CONTENTS_TRIGGER;
}

/* Reads each node's marks. A node with no form takes the form marked in its mesh's name. */
static void read_marks(const model_tree *t, node_plan *plans)
{
    for (uint32_t i = 0; i < t->nodes.count; i++) {
        plans[i] = (node_plan){.name = copy_text(tree_text(t, t->nodes.items[i].name))};
        plans[i].marked = strip_marks(plans[i].name);
        read_marked_keys(t, i, &plans[i].marked);
        fill_in_marks(&t->nodes.items[i], &plans[i].marked);
    }
    for (const tree_instance *i = t->instances.items; i < t->instances.items + t->instances.count;
         i++) {
        node_plan *p = &plans[i->node];
        char *name = copy_text(tree_text(t, t->meshes.items[i->mesh].name));
        if (!p->marked.form) p->marked.form = strip_marks(name).form;
        free(name);
    }
}

/* A descendant of a mover, a trigger or a liquid is part of it, unless it has a role of its own. */
static void find_owners(const model_tree *t, node_plan *plans)
{
    plans[0].is_object = true;
    for (uint32_t i = 1; i < t->nodes.count; i++) {
        const tree_node *node = &t->nodes.items[i];
        node_plan *p = &plans[i];
        const node_plan *parent = &plans[node->parent];
        p->marked.is_omitted |= parent->marked.is_omitted;
        bool has_identity = node->name || node->key_count || p->marked.role || p->marked.form;
        p->is_object = has_identity && node->wanted && !p->marked.is_omitted;
        p->host = has_identity ? i : parent->host;
        bool is_part = !p->marked.role && plans[parent->owner].marked.role > COLLI_ROLE_STILL;
        p->owner = p->is_object && !is_part ? i : parent->owner;
        if (node->body && !p->marked.role) p->owner = plans[node->body].owner;
    }
}

static uint32_t *entry_for(lookup *table, uint32_t scope, const char *name)
{
    text_pool key = {0};
    append_text(&key, (const char *)&scope, sizeof scope);
    append_text(&key, name, strlen(name));
    uint32_t *entry = look_up(table, key.items, key.count);
    free(key.items);
    return entry;
}

#define ANYWHERE UINT32_MAX

/* Finds a node by name, for a proxy. Prefers the proxy's parent, then a sibling, then the first. */
static uint32_t find_named(const node_plan *plans, lookup *named, uint32_t parent, const char *name)
{
    if (parent && plans[parent].is_object && !plans[parent].marked.is_proxy &&
        strcmp(plans[parent].name, name) == 0)
        return parent;
    uint32_t sibling = *entry_for(named, parent, name);
    return sibling ? sibling : *entry_for(named, ANYWHERE, name);
}

/* Finds the node that a proxy stands for. Blender's suffix ".001" may mean a copy of a whole prop,
 * a copy of only the proxy, or an unrelated object. So `as_copy` ignores the suffix only if the
 * node found is the proxy's parent, or already has a proxy. */
static uint32_t find_proxied(const node_plan *plans, lookup *named, uint32_t parent,
                             const node_plan *proxy, bool as_copy)
{
    char *name = copy_text(proxy->name);
    uint32_t found = find_named(plans, named, parent, name);
    char *end = copy_number_of(name), *digits = end;
    while (digits > name && isdigit((unsigned char)digits[-1])) digits--;
    if (!found && proxy->marked.is_numbered && digits < end && digits > name && digits[-1] == '_') {
        memmove(digits - 1, end, strlen(end) + 1);
        found = find_named(plans, named, parent, name);
    }
    *copy_number_of(name) = '\0';
    const uint32_t original = as_copy && !found ? find_named(plans, named, parent, name) : 0;
    if (original && (original == parent || plans[original].has_proxy)) found = original;
    free(name);
    return found;
}

/* Whether a node is named like "Rock_LOD1", for a parent named "Rock". */
static bool is_lod_of(const node_plan *p, const node_plan *parent)
{
    const size_t length = (size_t)(copy_number_of(parent->name) - parent->name);
    if (p->marked.role) return false;
    return matches("LOD[0-9]*", p->name) || (strncmp(p->name, parent->name, length) == 0 &&
                                             matches("[-_. ]LOD[0-9]*", p->name + length));
}

static void attach_proxies(const model_tree *t, node_plan *plans)
{
    lookup named = {0};
    for (uint32_t i = t->nodes.count; --i;) {
        if (!plans[i].is_object || plans[i].marked.is_proxy || !*plans[i].name) continue;
        *entry_for(&named, t->nodes.items[i].parent, plans[i].name) = i;
        *entry_for(&named, ANYWHERE, plans[i].name) = i;
    }
    for (int as_copy = 0; as_copy < 2; as_copy++)
        for (uint32_t i = 1; i < t->nodes.count; i++) {
            node_plan *p = &plans[i];
            if (!p->is_object || !p->marked.is_proxy || p->marked.role) continue;
            uint32_t proxied = find_proxied(plans, &named, t->nodes.items[i].parent, p, as_copy);
            if (!proxied) continue;
            plans[proxied].has_proxy = true;
            p->owner = plans[proxied].owner;
            p->is_object = false;
        }
    free_lookup(&named);
    for (uint32_t i = 1; i < t->nodes.count; i++) {
        const node_plan *parent = &plans[plans[t->nodes.items[i].parent].host];
        plans[i].has_proxy |= parent->has_proxy && is_lod_of(&plans[i], parent);
    }
}

bool node_collides(const node_plan *plans, const node_plan *p, bool marked_only)
{
    const node_plan *host = &plans[p->host];
    if (p->marked.is_omitted) return false;
    if (host->marked.form) return host->marked.form != FORM_NONE;
    return !host->has_proxy && (!marked_only || plans[host->owner].marked.role);
}

/* Gives each empty volume a cube with half size 1, which is how Blender draws an empty. */
static void fill_empty_volumes(model_tree *t, node_plan *plans)
{
    const uint32_t cube = add_box(t, colli_vec3_make(1, 1, 1));
    /* Children go first, so that a node which only groups volumes is no longer empty. */
    for (uint32_t i = t->nodes.count; --i;) {
        const tree_node *node = &t->nodes.items[i];
        const marks *marked = &plans[i].marked;
        if (!marked->is_volume || marked->form == FORM_NONE || !node->is_empty || !node->wanted)
            continue;
        plans[i].marked.form = FORM_BOX;
        add_instance(t, i, cube, &node->place);
    }
}

node_plan *plan_objects(model_tree *t, bool marked_only)
{
    node_plan *plans = resize_or_fail(NULL, t->nodes.count, sizeof *plans);
    read_marks(t, plans);
    fill_empty_volumes(t, plans);
    find_owners(t, plans);
    attach_proxies(t, plans);
    for (uint32_t i = 0; i < t->instances.count; i++) {
        const node_plan *p = &plans[t->instances.items[i].node], *host = &plans[p->host];
        if (node_collides(plans, p, marked_only)) PUSH(plans[host->owner].instances, i);
    }
    return plans;
}

void free_plans(node_plan *plans, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        free(plans[i].name);
        free(plans[i].instances.items);
    }
    free(plans);
}
