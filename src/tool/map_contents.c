#include "map_contents.h"

#include <colli/brush.h>
#include <fnmatch.h>
#include <string.h>

/* The first row that fits decides. A table ends with a null pattern. */
typedef struct name_rule {
    const char *pattern;
    uint32_t contents;
} name_rule;

static const name_rule by_path[] = {{"[*!]*lava*", COLLI_CONTENTS_LAVA},
                                    {"[*!]*slime*", COLLI_CONTENTS_SLIME},
                                    {"[*!]*", COLLI_CONTENTS_WATER},
                                    {"*liquids/*lava*", COLLI_CONTENTS_LAVA},
                                    {"*liquids/*slime*", COLLI_CONTENTS_SLIME},
                                    {"*liquids/*", COLLI_CONTENTS_WATER},
                                    {NULL, MAP_UNDECIDED}};

static const name_rule by_texture[] = {{"skip", MAP_UNDECIDED},
                                       {"caulk", MAP_UNDECIDED},
                                       {"nodraw", MAP_UNDECIDED},
                                       {"clip", COLLI_CONTENTS_CLIP},
                                       {"playerclip", COLLI_CONTENTS_CLIP},
                                       {"full*clip", COLLI_CONTENTS_CLIP},
                                       {"trigger", COLLI_CONTENTS_TRIGGER},
                                       {"aaatrigger", COLLI_CONTENTS_TRIGGER},
                                       {"origin", MAP_HOLLOW},
                                       {"hint", MAP_HOLLOW},
                                       {"hintskip", MAP_HOLLOW},
                                       {"areaportal", MAP_HOLLOW},
                                       {"clusterportal", MAP_HOLLOW},
                                       {"donotenter", MAP_HOLLOW},
                                       {"botclip", MAP_HOLLOW},
                                       {"monsterclip", MAP_HOLLOW},
                                       {"nodrop", MAP_HOLLOW},
                                       {"lightgrid", MAP_HOLLOW},
                                       {NULL, COLLI_CONTENTS_SOLID}};

static const name_rule by_class[] = {
    {"trigger_*", COLLI_CONTENTS_TRIGGER}, {"func_water", COLLI_CONTENTS_WATER},
    {"func_*illusionary*", MAP_HOLLOW},    {"func_areaportal", MAP_HOLLOW},
    {"func_ladder", MAP_HOLLOW},           {NULL, MAP_UNDECIDED}};

static const name_rule start_classes[] = {{"info_player_*", 1},
                                          {"info_teleport_destination", 1},
                                          {"item_*", 1},
                                          {"weapon_*", 1},
                                          {"ammo_*", 1},
                                          {"monster_*", 1},
                                          {NULL, 0}};

static const struct {
    uint32_t flags, contents;
} by_flags[] = {{0x1008000, MAP_HOLLOW},     /* origin, area portal */
                {0x3, COLLI_CONTENTS_SOLID}, /* solid, window */
                {0x10000, COLLI_CONTENTS_CLIP},
                {0x8, COLLI_CONTENTS_LAVA},
                {0x10, COLLI_CONTENTS_SLIME},
                {0x20, COLLI_CONTENTS_WATER},
                {0x40000000, COLLI_CONTENTS_TRIGGER},
                {0x20044, MAP_HOLLOW}}; /* a clip for monsters alone, mist, auxiliary */

static uint32_t look_up(const name_rule *rule, const char *name)
{
    while (rule->pattern && fnmatch(rule->pattern, name, 0) != 0) rule++;
    return rule->contents;
}

uint32_t contents_of_face(const char *texture, uint32_t flags)
{
    for (size_t i = 0; i < sizeof by_flags / sizeof *by_flags; i++)
        if (flags & by_flags[i].flags) return by_flags[i].contents;
    const char *slash = strrchr(texture, '/');
    uint32_t liquid = look_up(by_path, texture);
    return liquid ? liquid : look_up(by_texture, slash ? slash + 1 : texture);
}

uint32_t contents_of_class(const char *classname) { return look_up(by_class, classname); }

int is_start_class(const char *classname) { return look_up(start_classes, classname) != 0; }
