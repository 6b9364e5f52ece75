#include "tool/maps/map_contents.h"

#include "tool/common/text.h"

#include <colli/brush.h>
#include <string.h>

/* The first matching row decides. A table ends with a null pattern, whose row is the default. */
typedef struct name_rule {
    const char *pattern;
    uint32_t contents;
} name_rule;

/* Rules for a texture's whole path. Quake's "skip" is solid, but that of later games, which keep
 * textures in folders, is not. Quake 2 stores a liquid's flags in the texture file, so its liquids
 * are recognised by name, in folders such as e1u1. */
static const name_rule by_path[] = {{"[*!]*lava*", COLLI_CONTENTS_LAVA},
                                    {"[*!]*slime*", COLLI_CONTENTS_SLIME},
                                    {"[*!]*", COLLI_CONTENTS_WATER},
                                    {"*liquids/*lava*", COLLI_CONTENTS_LAVA},
                                    {"*liquids/*slime*", COLLI_CONTENTS_SLIME},
                                    {"*liquids/*", COLLI_CONTENTS_WATER},
                                    {"e[1-3]u[1-4]/*lava*", COLLI_CONTENTS_LAVA},
                                    {"e[1-3]u[1-4]/*water*", COLLI_CONTENTS_WATER},
                                    {"e[1-3]u[1-4]/bluwter", COLLI_CONTENTS_WATER},
                                    {"trigger", MAP_TRIGGER_LOOK},
                                    {"aaatrigger", MAP_TRIGGER_LOOK},
                                    {"*/skip", MAP_NONSOLID},
                                    {"*common/nodraw", MAP_NONSOLID},
                                    {"*common/*nonsolid*", MAP_NONSOLID},
                                    {"*common/alpha*", MAP_HOLLOW},
                                    {"*common/noclip", MAP_HOLLOW},
                                    {"*common/*weap*clip*", COLLI_CONTENTS_SOLID},
                                    {"*common/clip*weap*", COLLI_CONTENTS_SOLID},
                                    {"*common/*bot*clip", MAP_HOLLOW},
                                    {"*common/*monsterclip", MAP_HOLLOW},
                                    {"*common/*npcclip", MAP_HOLLOW},
                                    {"*common/*cameraclip", MAP_HOLLOW},
                                    {"*common/*clip*monster*", MAP_HOLLOW},
                                    {"*common/*clip*", COLLI_CONTENTS_CLIP},
                                    {"*common/*fog*", MAP_HOLLOW},
                                    {"*common/water*", COLLI_CONTENTS_WATER},
                                    {"*sfx/*fog*", MAP_HOLLOW},
                                    {"*sfx/beam*", MAP_NONSOLID},
                                    {"*sfx/flame*", MAP_NONSOLID},
                                    {NULL, MAP_UNDECIDED}};

static const name_rule by_texture[] = {{"skip", MAP_HIDDEN},
                                       {"caulk", MAP_HIDDEN},
                                       {"nodraw", MAP_HIDDEN},
                                       {"null", MAP_HIDDEN},
                                       {"water*caulk", COLLI_CONTENTS_WATER},
                                       {"caulk*water", COLLI_CONTENTS_WATER},
                                       {"nodrawwater", COLLI_CONTENTS_WATER},
                                       {"contentwater", COLLI_CONTENTS_WATER},
                                       {"slime*caulk", COLLI_CONTENTS_SLIME},
                                       {"lava*caulk", COLLI_CONTENTS_LAVA},
                                       {"clip", COLLI_CONTENTS_CLIP},
                                       {"playerclip", COLLI_CONTENTS_CLIP},
                                       {"full*clip", COLLI_CONTENTS_CLIP},
                                       {"trigger", COLLI_CONTENTS_TRIGGER},
                                       {"aaatrigger", COLLI_CONTENTS_TRIGGER},
                                       {"origin", MAP_ORIGIN},
                                       {"hint", MAP_HINT},
                                       {"hintlocal", MAP_HINT},
                                       {"subtlehint", MAP_HINT},
                                       {"region", MAP_HINT},
                                       {"antiregion", MAP_HINT},
                                       {"hintskip", MAP_HOLLOW},
                                       {"areaportal", MAP_HOLLOW},
                                       {"antiportal", MAP_HOLLOW},
                                       {"clusterportal", MAP_HOLLOW},
                                       {"donotenter*", MAP_HOLLOW},
                                       {"botclip", MAP_HOLLOW},
                                       {"monsterclip", MAP_HOLLOW},
                                       {"clip_mon", MAP_HOLLOW},
                                       {"nodrop", MAP_HOLLOW},
                                       {"lightgrid", MAP_HOLLOW},
                                       {"boundingbox", MAP_HOLLOW},
                                       {"contentempty", MAP_HOLLOW},
                                       {NULL, COLLI_CONTENTS_SOLID}};

static const name_rule by_class[] = {
    {"trigger_*", COLLI_CONTENTS_TRIGGER}, {"func_ladder", COLLI_CONTENTS_TRIGGER},
    {"func_water", COLLI_CONTENTS_WATER},  {"func_*illusionary*", MAP_HOLLOW},
    {"func_areaportal", MAP_HOLLOW},       {"func_viscluster", MAP_HOLLOW},
    {"func_monsterclip", MAP_HOLLOW},      {NULL, MAP_UNDECIDED}};

static const struct {
    uint32_t flags, contents;
} by_flags[] = {{0x1000000, MAP_ORIGIN},
                {0x8000, MAP_HOLLOW},        /* area portal */
                {0x3, COLLI_CONTENTS_SOLID}, /* solid, window */
                {0x10000, COLLI_CONTENTS_CLIP},
                {0x8, COLLI_CONTENTS_LAVA},
                {0x10, COLLI_CONTENTS_SLIME},
                {0x20, COLLI_CONTENTS_WATER},
                {0x40000000, COLLI_CONTENTS_TRIGGER},
                {0x20044, MAP_HOLLOW}}; /* a clip for monsters alone, mist, auxiliary */

enum { SURFACE_HINT = 0x100, SURFACE_SKIP = 0x200 };

static uint32_t first_match(const name_rule *rule, const char *name)
{
    while (rule->pattern && !matches(rule->pattern, name)) rule++;
    return rule->contents;
}

uint32_t contents_of_face(const char *texture, uint32_t content_flags, uint32_t surface_flags)
{
    if (surface_flags & SURFACE_HINT) return MAP_HINT;
    if (surface_flags & SURFACE_SKIP) return MAP_NONSOLID;
    for (size_t i = 0; i < sizeof by_flags / sizeof *by_flags; i++)
        if (content_flags & by_flags[i].flags) return by_flags[i].contents;
    static const char *const tool_folders[] = {"*common/*", "e[1-3]u[1-4]/*", "tools/*", NULL};
    const char *slash = strrchr(texture, '/');
    uint32_t contents = first_match(by_path, texture);
    if (contents) return contents;
    contents = first_match(by_texture, slash ? slash + 1 : texture);
    const bool is_special = contents != COLLI_CONTENTS_SOLID && contents != MAP_HIDDEN;
    return is_special && slash && !matches_any(tool_folders, texture) ? contents | MAP_IN_DOUBT
                                                                      : contents;
}

static int priority_of(uint32_t contents)
{
    switch (contents) {
    case MAP_UNDECIDED: return 0;
    case MAP_NONSOLID: return 1;
    case MAP_HIDDEN: return 2;
    case MAP_HINT: return 5;
    default: return contents & MAP_IN_DOUBT ? 3 : 4;
    }
}

uint32_t with_face(uint32_t so_far, uint32_t face)
{
    return priority_of(face) > priority_of(so_far) ? face : so_far;
}

uint32_t contents_of_brush(uint32_t faces)
{
    faces &= ~(uint32_t)MAP_IN_DOUBT;
    if (faces == MAP_HINT) return MAP_HOLLOW;
    return faces == MAP_UNDECIDED || faces == MAP_HIDDEN ? COLLI_CONTENTS_SOLID : faces;
}

uint32_t contents_of_class(const char *classname) { return first_match(by_class, classname); }

bool is_world_class(const char *classname)
{
    static const char *const classes[] = {"worldspawn", "func_group", "func_detail*", NULL};
    return matches_any(classes, classname);
}

bool is_solid_class(const char *classname)
{
    return is_moving_class(classname) || matches("func_wall*", classname);
}

bool is_moving_class(const char *classname)
{
    static const char *const classes[] = {"func_door*",
                                          "func_*plat*",
                                          "func_*train*",
                                          "func_*button",
                                          "func_*rotat*",
                                          "func_bob*",
                                          "func_pendulum",
                                          "func_move*",
                                          "func_lift*",
                                          "func_elevator*",
                                          "func_secret*",
                                          "func_pushable",
                                          "func_track*",
                                          "rotate_*",
                                          "momentary_*",
                                          "script_mover",
                                          NULL};
    return matches_any(classes, classname);
}

bool is_start_class(const char *classname)
{
    static const char *const classes[] = {"info_player_*",
                                          "info_teleport_destination",
                                          "item_*",
                                          "weapon_*",
                                          "ammo_*",
                                          "monster_*",
                                          NULL};
    return matches_any(classes, classname);
}
