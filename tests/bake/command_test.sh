#!/bin/sh
# colli bake, colli info and colli-bench --level, as a user runs them.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"
colli=$BUILD/bin/colli bench=$BUILD/bin/colli-bench kept=$SOURCE/tests/bake

# describes FILE PATTERN
describes() { "$colli" info "$1" | grep -qE "$2" || fail "info $1 did not print $2"; }

misused() { is_misuse "$colli" bake "$@"; }

printf 'v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n' >floor.obj
"$colli" bake floor.obj --scale 2 --byte-order big -o floor.bin
describes floor.bin '^triangles +2$'
describes floor.bin '^max +18 0 18$'
describes floor.bin '^byte order +big$'
describes "$kept/boxset-big.colli" '^boxes +12$'
for kind in mesh brush boxset; do
    "$colli" bake "$kept/$kind-big.colli" --byte-order little -o turned.colli
    cmp turned.colli "$kept/$kind-little.colli"
done

# A C array lies in read-only memory, and a program that loads it links no builder and no brushes.
"$colli" bake floor.obj --one-way --name ground -o floor.h
cat >rom.c <<'END'
#include "floor.h"
#include <colli/colli.h>
int main(void)
{
    colli_bake_storage storage;
    colli_geometry *mesh;
    const float above[3] = {1, 2, 1}, below[3] = {1, -2, 1};
    return colli_bake_load_mesh(ground.bytes, ground_size, &storage, &mesh) != COLLI_OK ||
           colli_geometry_ray(mesh, NULL, above, below, NULL, NULL) != COLLI_HIT ||
           colli_geometry_ray(mesh, NULL, below, above, NULL, NULL) != COLLI_MISS;
}
END
strictly "$CC" -std=c99 -I"$SOURCE/include" rom.c "$BUILD/libcolli.a" -lm -o rom
./rom
! nm rom | grep -E 'colli_(brush|boxset|mesh_create)' || fail "loading a mesh links too much"

head -c 100 floor.bin >cut.bin
{ head -c 70 floor.bin && printf x && tail -c +72 floor.bin; } >damaged.bin
{ head -c 7 floor.bin && printf '\002' && tail -c +9 floor.bin; } >newer.bin
refuses 'ends early' "$colli" info cut.bin
refuses damaged "$colli" info damaged.bin
refuses newer "$colli" info newer.bin
refuses 'not a baked file' "$colli" info floor.obj
cp floor.bin before.bin
refuses 'ends early' "$colli" bake cut.bin -o floor.bin
cmp floor.bin before.bin
misused floor.obj
misused floor.obj -o out.colli --byte-order middle
misused floor.obj -o out.colli --name ground
misused floor.bin -o out.colli --scale 2
misused @demo -o out.colli --one-way
[ ! -e out.colli ] || fail "a refused bake left a file"

"$colli" bake @demo -o demo.colli
for level in floor.bin demo.colli; do
    "$bench" --level $level --self-check | grep -q '3 passed, 0 failed' || fail "$level"
done
"$bench" --level demo.colli --quiet --budget | grep -qE '[1-9][0-9]* characters +level/walk'
"$bench" --level "$kept/brush-big.colli" --scale 1 --up y --self-check
refuses 'no ground' "$bench" --level floor.bin --up x --self-check
refuses 'ends early' "$bench" --level cut.bin
refuses 'cannot open' "$bench" --level missing.colli
refuses 'goes with --level' "$bench" --up z
refuses 'x, y or z' "$bench" --level floor.bin --up sideways
