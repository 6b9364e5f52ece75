#!/bin/sh
# Reading models: the ways that an OBJ gets saved, node transforms, and assimp's own test models.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

colli() { "$BUILD/bin/colli" "$@"; }

cat >plain.obj <<'END'
v 3 0 0
v 3 0 2
v 0 0 2
v 0 0 0
v 1 4 1
f 1 2 3
f 1 3 4
f 2 1 5
f 3 2 5
f 4 3 5
f 1 4 5
END
cp plain.obj UPPER.OBJ
sed 's/$/\r/' plain.obj >crlf.obj
tr '\n' '\r' <plain.obj >cr.obj
tr ' ' '\t' <plain.obj >tabs.obj
sed 's/^/  /' plain.obj >indented.obj
printf '%s' "$(cat plain.obj)" >unended.obj
printf '\357\273\277' | cat - crlf.obj >bom.obj
iconv -t UTF-16 crlf.obj >utf16.obj
sed '/^f 1 2 3/d; s/^f 1 3 4/f 1 2 3 4/' plain.obj >quads.obj
awk '$1 == "f" { $2 -= 6; $3 -= 6; $4 -= 6 } 1' plain.obj >negative.obj
sed '/^v/s/ \([0-9]\)/ \10e-1/g' plain.obj >exponents.obj
printf 'mtllib missing.mtl\nusemtl stone\n' | cat - plain.obj >material.obj

colli fit plain.obj -n 4 --effort 1 -o expected >said
for model in *.obj UPPER.OBJ; do
    colli fit "$model" -n 4 --effort 1 -o found >said
    cmp -s expected found || fail "$model reads differently"
done

# One triangle, (0 0 0) (1 0 0) (0 1 0), under a child that scales and a parent that moves.
cat >nodes.gltf <<'END'
{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 2]}],
 "nodes": [{"name": "cart", "translation": [10, 0, 0], "children": [1]},
           {"name": "wheel", "scale": [-2, 3, 1], "mesh": 0}, {"name": "stone", "mesh": 0}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
 "bufferViews": [{"buffer": 0, "byteLength": 36}],
 "buffers": [{"byteLength": 36, "uri":
  "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}
END

# spans 'LEAST-X MOST-X MOST-Y' ARGS...
spans() {
    expected=$1
    shift
    colli fit nodes.gltf -n 1 --aligned --effort 1 -o found "$@" >said
    found=$(awk '$1 == "v" && !n++ { x = $2 } $1 == "v" { X = $2; Y = $3 }
        END { printf "%.2f %.2f %.2f", x + 0.001, X, Y }' found)
    [ "$found" = "$expected" ] || fail "with '$*' it spans $found"
}
spans '0.00 10.00 3.00'
spans '8.00 10.00 3.00' --object wheel
spans '4.00 5.00 1.50' --object cart --scale 0.5
spans '0.00 1.00 1.00' --object stone

models=${ASSIMP_TEST_MODELS:-/usr/share/assimp/models}
if [ ! -d "$models" ]; then
    echo "assimp-testmodels is not installed, so its models were not read"
    exit
fi
for model in 3DS/fels.3ds Collada/duck.dae FBX/box.fbx OBJ/box_UTF16BE.obj OFF/Cube.off \
    PLY/cube_binary.ply STL/Spider_binary.stl X/test_cube_text.x \
    glTF2/BoxTextured-glTF-Binary/BoxTextured.glb; do
    colli fit "$models/$model" -n 2 --effort 1 >said
done

# Readers that crash or print, in some versions of assimp.
for model in RAW/WithColor.raw OpenGEX/empty_camera.ogex invalid/malformed.obj; do
    status=0
    colli fit "$models/$model" -n 2 --effort 1 >said 2>&1 || status=$?
    [ $status -le 1 ] || fail "$model ended with $status"
    [ "$(wc -l <said)" -eq 1 ] || fail "$model did not give one line but: $(cat said)"
done
