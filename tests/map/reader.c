/* The .map reader. Run it in this folder. */
#include "support/check.h"
#include "tool/common/files.h"
#include "tool/maps/map.h"

#include <stdlib.h>
#include <string.h>

#define FACE "( 0 0 8 ) ( 0 1 8 ) ( 1 0 8 ) "

static map parsed(const char *text)
{
    map m;
    if (!parse_map(text, strlen(text), 1, &m)) fail_msg("line %u: %s", m.error_line, m.error);
    return m;
}

static map parsed_file(const char *path)
{
    size_t size;
    char *text = read_file(path, &size);
    map m = parsed(text);
    free(text);
    return m;
}

static void assert_contents(const map *m, const colli_vec3 *point, uint32_t expected)
{
    colli_geometry *level;
    uint32_t found;
    assert_int_equal(colli_brush_create(m->brushes.items, m->brushes.count, NULL, NULL, &level),
                     COLLI_OK);
    assert_true(colli_brush_contents(level, NULL, point, &found) >= 0);
    assert_int_equal(found, expected);
    colli_geometry_destroy(level);
}

TEST(standard_and_valve_faces)
{
    map m = parsed_file("quake1.map");
    assert_true(m.brushes.count == 11 && m.sources.items[1].line == 13);
    assert_vec_near(m.entities.items[1].origin, 0, 0, 24, 0);
    assert_contents(&m, VEC(160, -100, 47), COLLI_CONTENTS_SOLID);
    assert_contents(&m, VEC(160, -100, 49), 0);
    assert_contents(&m, VEC(-130.5, 120.25, 79.9), COLLI_CONTENTS_SOLID);
    assert_contents(&m, VEC(-200, -200, 9), COLLI_CONTENTS_WATER);
    assert_contents(&m, VEC(-62, -150, 9), COLLI_CONTENTS_CLIP);
    assert_contents(&m, VEC(0, 0, 9), COLLI_CONTENTS_TRIGGER);
    free_map(&m);
}

TEST(quake_2_and_3_faces)
{
    map m = parsed_file("quake3.map");
    assert_int_equal(m.brushes.count, 3);
    assert_true(m.skipped[MAP_SKIP_HOLLOW].count == 1 && m.patches.count == 1);
    assert_int_equal(m.patches.items[0].line, 43);
    assert_contents(&m, VEC(0, 0, -1), COLLI_CONTENTS_SOLID);
    assert_contents(&m, VEC(-200, -200, 9), COLLI_CONTENTS_LAVA);
    assert_contents(&m, VEC(160, -100, 47), COLLI_CONTENTS_SOLID);
    assert_contents(&m, VEC(9, 150, 9), 0);
    free_map(&m);
}

TEST(spellings_read_the_same)
{
    static const char *const texts[] = {
        "\xef\xbb\xbf{\r\n{\r\n" FACE "a 0 0 0 1 1\r\n}\r\n}\r\n\x1a",
        "{\r{ // x\r" FACE "a 0 0 0 1 1 //TX1\r}\r}",
        "; x\n{{/* ( { */(\t0\t0\t.8e1)(-0 +1.0 80E-1)(1e0 0 8.)\t\"a b\" 0 0 0 1 1}}",
        "{ \"a\" \"say \\\"}\\\" // now\"\n{ " FACE "{a [1 0 0 0][0 1 0 0] 0 1 1 -1e99 0 0 } }"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        map m = parsed(texts[i]);
        assert_true(m.brushes.count == 1 && m.planes.count == 1);
        assert_true(m.sources.items[0].line == 2 &&
                    m.brushes.items[0].contents == COLLI_CONTENTS_SOLID);
        assert_vec_near(m.planes.items[0].normal, 0, 0, 1, 0);
        assert_near(m.planes.items[0].offset, 8, 0);
        free_map(&m);
    }
}

TEST(contents_follow_textures_flags_and_classes)
{
    static const struct {
        const char *classname, *texture, *flags;
        uint32_t contents; /* zero if it is left out */
    } cases[] = {{"worldspawn", "*lava1", "", COLLI_CONTENTS_LAVA},
                 {"worldspawn", "lavarock", "", COLLI_CONTENTS_SOLID},
                 {"worldspawn", "!Slime", "", COLLI_CONTENTS_SLIME},
                 {"worldspawn", "textures/liquids/pool", "0 0 0", COLLI_CONTENTS_WATER},
                 {"worldspawn", "common/clip", "134217728 0 0", COLLI_CONTENTS_CLIP},
                 {"worldspawn", "e1u1/x", "196608 0 0", COLLI_CONTENTS_CLIP},
                 {"worldspawn", "e1u1/clip", "131072 0 0", 0},
                 {"worldspawn", "wall", "-1", COLLI_CONTENTS_SOLID},
                 {"worldspawn", "skip", "", COLLI_CONTENTS_SOLID},
                 {"func_door", "wall", "", COLLI_CONTENTS_SOLID},
                 {"func_water", "wall", "", COLLI_CONTENTS_WATER},
                 {"func_detail_illusionary", "wall", "", 0},
                 {"trigger_hurt", "ORIGIN", "", 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "{ \"classname\" \"%s\" { " FACE "skip 0 0 0 1 1 " FACE "%s 0 0 0 1 1 %s } }",
                 cases[i].classname, cases[i].texture, cases[i].flags);
        map m = parsed(text);
        assert_int_equal(m.brushes.count ? m.brushes.items[0].contents : 0, cases[i].contents);
        free_map(&m);
    }
}

TEST(errors_name_the_line_and_the_cause)
{
    static const struct {
        const char *text, *error;
        uint32_t line;
    } cases[] = {
        {"\nv 1 2 3", "expected '{' to start an entity, found 'v'", 2},
        {"{\n{\n( 0 0,5 8 )", "expected a number, found '0,5'", 3},
        {"{\n{\n( 0 nan 8 )", "a coordinate is not a number", 3},
        {"{\n{\n( 0 0 1e10 )", "within 1e9", 3},
        {"{\n{\n( 0 0 8 8 )", "expected ')', found '8'", 3},
        {"{\n{\n" FACE "a 0 0 0 1 1\n", "a face or '}', but the file ends", 4},
        {"{\n{\n" FACE "a 0 0 0 1 1\n{", "a face or '}', found '{'", 4},
        {"{\n{\n" FACE "a 0 0\n" FACE, "expected a number, found '('", 4},
        {"{\n\"a\" \"b\n}", "a quote is not closed", 2},
        {"{\n\"a\" b\n}", "expected a value in quotes", 2},
        {"{\n/* a\n\n", "never closed", 2},
        {"{\n{\nbrushDef3\n{", "Doom 3", 2},
        {"{\n{ terrainDef { {\n}", "but the file ends", 3},
        {"{\n{ patchDef2 { a\n( 4 3 0 0 0 )", "an odd number of points", 3},
        {"{\n{ patchDef2 { a ( 3 3 0 0 0 ) ( (\n( 0 0 0 0 0 ) )", "expected '(', found ')'", 3}};
    map m;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_false(parse_map(cases[i].text, strlen(cases[i].text), 1, &m));
        if (!strstr(m.error, cases[i].error) || m.error_line != cases[i].line)
            fail_msg("case %zu gave line %u: %s", i, m.error_line, m.error);
        free_map(&m);
    }
    assert_false(parse_map("{\n}\0{", 5, 1, &m));
    assert_int_equal(m.error_line, 2);
    free_map(&m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(standard_and_valve_faces),
        cmocka_unit_test(quake_2_and_3_faces),
        cmocka_unit_test(spellings_read_the_same),
        cmocka_unit_test(contents_follow_textures_flags_and_classes),
        cmocka_unit_test(errors_name_the_line_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
