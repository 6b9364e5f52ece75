#!/bin/sh
# Models as scenes: marks, roles, keys, filters and shared meshes. The props stand 10 apart along X.
# shellcheck source=tests/tool/baking.sh
. "$SOURCE/tests/tool/baking.sh"
cp "$SOURCE/tests/scene/props.gltf" .

bake props.gltf --scene
holds 'gravity = 20' 'friction = 0.5' 'tint = 1 0.25 0' 'label = <b>"ground"</b>' 'sound.loud = 1'
holds '.* moving 3 - Table 20 0 0' '.* point 0 - PlayerSpawn 0 1.5 0' '.* still 2 - Pair 90 0 0'
lacks 'Helper|Gizmo|UBX|colonly'
meets '9.00 1 still Floor stone' 0 10 0
meets '9.00 1 still Arch oak' 10 10 0 # the hull spans the gap between two blocks
meets '9.50 1 moving Table stone' 20 10 0
meets miss 22 10 0
meets '9.40 1 moving Table oak' 20.8 10 4 # a true sphere
meets '8.59 1 moving Table oak' 20 10 -4  # a capsule that leans by 45 degrees
meets '8.00 1 still Statue stone' 30 10 0
meets miss 30.8 10 0
meets miss 40 10 0
meets '9.00 1 still Rock oak' 52 10 0
meets miss 50 10 0
meets '9.00 4 liquid Pool stone' 60 10 0
meets '7.00 1 still Crate.001 stone' 71.3 10 -1.3
meets miss 71.3 10 1.3
meets '8.17 1 still Rack stone' 80.5 10 0 # turned under an uneven scale, and so sheared
meets miss 90 10 0
meets '9.00 1 still Pair oak' 88 10 0
meets '9.00 1 moving Fan stone' 100 10 0
meets '9.00 1 still Wall.002 stone' 110 10 0
meets '8.00 32 trigger Gate' 130 10 2.9
"$colli" walk props.gltf --walkers 1 --steps 1 | grep -q 'on the ground' || fail "nobody walked"

bake props.gltf --scene --marked-only
meets miss 0 10 0
meets '9.00 1 still Wall.002 stone' 110 10 0
meets '9.00 1 moving Fan stone' 100 10 0
bake props.gltf --scene --exclude 'ra*' --exclude Floor --exclude-material '*LIAGE'
lacks 'Rack|Floor'
meets miss 80 10 0
meets miss 120 10 0
bake props.gltf --include 'Helper*' --include Floor --include 'Pool*' --include-material stone
notes 'skipped meshes that do not block'
meets '9.00 0' 0 10 0
meets miss 40 10 0
meets miss 60 10 0
cannot 'leave no triangles that block' props.gltf --include 'Pool*'
cannot 'the patterns leave no triangles' props.gltf --include nothing
cannot 'the marks on its nodes leave no triangles' props.gltf --scene --object Helper-noimp
sed 's/\[-2, 3, 1\]/[2, 1e-20, 1]/' props.gltf >flat.gltf
bake flat.gltf --scene
meets '10.00 1 still Crate.001 stone' 70 10 0
sed 's/"moving"/"flying"/' props.gltf >flying.gltf
cannot "colli_role of 'Table' takes" flying.gltf --scene
sed 's/"colli_boxes": 2/"colli_boxes": 0/' props.gltf >boxless.gltf
cannot "colli_boxes of 'Rock' takes" boxless.gltf --scene

# copies COUNT: of a terrain of 800 triangles, each as an object of its own.
copies() {
    awk -v copies="$1" 'BEGIN {
        for (i = 0; i < 441; i++) print "v", i % 21, i * i % 7, int(i / 21)
        for (c = 0; c < copies; c++) {
            print "o Hill" c
            for (i = 1; i < 420; i++) if (i % 21) print "f", i, i + 1, i + 22, i + 21
        } }' >hills.obj
    bake hills.obj --scene
    wc -c <baked.colli
}
[ "$(copies 20)" -lt $(($(copies 1) + 20 * 200)) ] || fail "a repeated mesh is stored again"

# A hull of more points than a shape may have.
awk 'BEGIN { print "o Ball-convcol"
    for (i = 0; i < 4500; i++) {
        y = 1 - (2 * i + 1) / 4500
        print "v", sqrt(1 - y * y) * cos(2.4 * i), y, sqrt(1 - y * y) * sin(2.4 * i)
        if (i % 3 == 2) print "f -1 -2 -3"
    } }' >ball.obj
bake ball.obj --scene
notes 'a hull of 4500 points keeps only'
meets '9.00 1 still Ball' 0 10 0

# The stored file is written again to the byte, in either order.
"$colli" bake "$SOURCE/tests/scene/props-big.colli" --byte-order little -o little.colli
"$colli" bake little.colli --byte-order big -o big.colli
cmp big.colli "$SOURCE/tests/scene/props-big.colli"
