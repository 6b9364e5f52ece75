#include "tool/commands/box_files.h"

#include "tool/commands/c_array.h"

void write_boxes_as_obj(FILE *stream, const colli_obb *boxes, uint32_t count)
{
    static const unsigned faces[6][4] = {{1, 5, 7, 3}, {2, 4, 8, 6}, {1, 2, 6, 5},
                                         {3, 7, 8, 4}, {1, 3, 4, 2}, {5, 6, 8, 7}};
    for (uint32_t i = 0; i < count; i++) {
        colli_vec3 corners[8] = {{0, 0, 0}};
        colli_obb_corners(&boxes[i], corners);
        fprintf(stream, "o box%u\n", i);
        for (const colli_vec3 *c = corners; c < corners + 8; c++)
            fprintf(stream, "v %.9g %.9g %.9g\n", (double)c->x, (double)c->y, (double)c->z);
        for (int f = 0; f < 6; f++)
            fprintf(stream, "f %u %u %u %u\n", 8 * i + faces[f][0], 8 * i + faces[f][1],
                    8 * i + faces[f][2], 8 * i + faces[f][3]);
    }
}

static void write_c_vector(FILE *stream, const char *before, colli_vec3 v)
{
    fprintf(stream, "%s{", before);
    write_c_float(stream, v.x);
    fputs(", ", stream);
    write_c_float(stream, v.y);
    fputs(", ", stream);
    write_c_float(stream, v.z);
    fputc('}', stream);
}

void write_boxes_as_c(FILE *stream, const char *name, const colli_obb *boxes, uint32_t count)
{
    fprintf(stream,
            "/* Made by colli fit, for colli_boxset_create(): centre, half sizes, axes. */\n");
    fprintf(stream, "#include <colli/bounds.h>\n\nenum { %s_count = %u };\n", name, count);
    fprintf(stream, "static const colli_obb %s[%s_count] = {\n", name, name);
    for (const colli_obb *box = boxes; box < boxes + count; box++) {
        write_c_vector(stream, "    {", box->centre);
        write_c_vector(stream, ", ", box->half);
        for (int k = 0; k < 3; k++)
            write_c_vector(stream, k ? ",\n      " : ",\n     {", box->axes[k]);
        fputs("}},\n", stream);
    }
    fputs("};\n", stream);
}
