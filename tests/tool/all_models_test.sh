#!/bin/sh
# Every model of Debian's assimp-testmodels bakes as a scene, or is refused in one line.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

models=${ASSIMP_TEST_MODELS:-/usr/share/assimp/models}
[ -d "$models" ] || fail "assimp-testmodels is not installed"
find "$models" -type f | grep -viE '\.(png|jpg|bmp|tga|dds|txt|mtl|bin|glsl)$' >list
baked=0
while read -r model; do
    status=0
    "$BUILD/bin/colli" bake --scene "$model" -o /dev/null 2>said || status=$?
    if [ $status -eq 0 ]; then baked=$((baked + 1)) && continue; fi
    [ $status -eq 1 ] || fail "$model ended with $status"
    [ "$(grep -ac "^colli: .*: ..*" said)" -eq 1 ] || fail "$model gave: $(cat said)"
done <list
echo "$baked of $(wc -l <list) files baked"
[ $baked -ge 300 ] || fail "too few baked"
