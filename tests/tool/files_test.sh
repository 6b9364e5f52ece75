#!/bin/sh
# Small files that are easy to misread: written for the purpose, or exported from scenes made for it
# with Blender 3.4, gltfpack 0.18 or glTF-Transform 4.5.
# shellcheck source=tests/tool/baking.sh
. "$SOURCE/tests/tool/baking.sh"
cp "$SOURCE"/tests/tool/files/* .

# has COUNT BOUNDS ARGS...: as a mesh, and with the same bounds as a scene.
has() {
    count=$1 bounds=$2
    shift 2
    bake --scene "$@"
    spans "$bounds"
    bake "$@"
    spans "$bounds"
    holds "triangles $count"
}

has 4 '0 0 0 4 0 4' ngon_L.obj
meets miss 2.5 1 2.5
meets '1.00 0' 3.5 1 1.5
meets '1.00 0' 1.5 1 3.5
has 4 '0 0 0 4 0 4' L.fbx
meets '1.00 0' 0.5 1 0.5
meets miss 2.5 1 2.5

has 12 '-0.25 0 -0.25 0.25 2 0.25' rig.glb
has 12 '109.75 -2 -0.25 110.25 2 0.25' rig.dae
has 48 '-10 -1 -10 10 1 10' level.glb
has 48 '-10 -1 -10 10 1 10' packed.glb
has 48 '-10 -1 -10 10 1 10' packed_cc.glb
for file in meshopt.glb draco_extras.glb; do
    bake $file --scene
    holds '.* trigger 1 - Gate 0 1 0' 'speed = 2.5'
    meets '7.00 1 moving Door.001' 4 9 0
    ! grep skipped notes || fail "$file has a false note"
done
sed 's/EXT_meshopt/KHR_meshopt/g' meshopt.glb >newer.glb
has 36 '-10 -1 -10 10 2 10' newer.glb
sed 's/"byteStride":8,"count"/"byteStride":7,"count"/' meshopt.glb >odd.glb
cannot 'stride that its mode forbids' odd.glb
sed 's/DRACO/DRAKE/' draco_extras.glb >torn.glb
cannot 'a Draco mesh is damaged' torn.glb
head -c 900 level.glb >short.glb
cannot 'cut short' short.glb
has 24 '-10 -1 -10 10 2 10' whole_float_mesh.gltf
sed 's/"mesh": *0\.0/"mesh": 0.5/' whole_float_mesh.gltf >half_mesh.gltf
cannot "'mesh' is not a whole number" half_mesh.gltf
has 12 '-10 -1 -10 10 0 10' bin_longer.gltf
has 12 '-1 -1 -1 1 1 1' sparse_indices.gltf
bake big_number_key.gltf --scene
holds 'id = 3000000000' 'stamp = 1767225600000'
bake pointer_lift.gltf --scene
holds '.* moving 1 - Lift 0 1 0'
has 36 '0 0 0 11 1 1' instanced.glb
has 12 '0 0 0 1 3 1' morph.gltf
sed 's/"mesh": 0}/"mesh": 0, "weights": [0.5]}/' morph.gltf >half.gltf
has 12 '0 0 0 1 2 1' half.gltf
has 12 '0 0 0 1 1 1' bom.gltf
has 12 '0 0 0 1 1 1' bin_space.gltf
cp 'my level.bin' kept.bin
refuses 'this is the input too' "$colli" bake bin_space.gltf -o 'my level.bin'
cmp 'my level.bin' kept.bin
bake visibility_required.gltf
bake cubic_still.gltf --scene
holds 'moving 0'
mkdir apart
sed 's/my%20level/a+b/' bin_space.gltf >apart/plus.gltf
cp 'my level.bin' apart/a+b.bin
has 12 '0 0 0 1 1 1' apart/plus.gltf
cp bin_space.gltf apart
cannot 'my level.bin' apart/bin_space.gltf
sed 's/^{/{"extensionsRequired": ["KHR_materials_unlit", "ACME_warp"],/' morph.gltf >warped.gltf
cannot ACME_warp warped.gltf
sed 's/"count": 36/"count": 39/' morph.gltf >long.gltf
cannot 'past the end' long.gltf
sed 's/"mesh": 0}/"mesh": 0, "children": [0]}/' morph.gltf >loop.gltf
cannot 'its own ancestor' loop.gltf

has 48 '-10 -1 -10 10 1 10' level.fbx
has 48 '-10 -1 -10 10 1 10' level.fbx --metres
has 48 '-1000 -100 -1000 1000 100 1000' level.fbx --scale 100
has 12 '0 0 -10 10 1 0' slab_zup_cm.fbx
has 12 '0 0 -10 10 1 0' z_up.fbx --metres

# One scene gives the same objects, places and rotations in each format.
for file in yard.glb yard.fbx yard_applied.fbx yard.dae; do
    bake $file --scene
    spans '-10 -2 -8 10 4 8'
    holds 'objects 8' '.* moving 1 - Big Door.001 4 0 -1' '.* point 0 - Handle 4.6495. 1 -1.375'
    meets '100 0 0' Floor
    meets '0 0 -100' Start
    meets '87 0 -50' Handle
    meets '71 0 -71' Ramp
done
bake hinge_geometric.fbx --scene
holds '.* moving 1 - Door 5 0 0'
spans '5 0 -0.05 6 2 0.05'
sed 's/"GeometricTranslation"\(.*\),0.5,1,0/"RotationPivot"\1,-0.5,-1,0\
P: "Lcl Rotation", "Lcl Rotation", "", "",0,90,0/' hinge_geometric.fbx >maya.fbx
bake maya.fbx --scene
holds '.* moving 1 - Door 4.5 -1 0'
spans '4.45 -1 -1 4.55 1 0'
meets '0 0 -100' Door

has 12 '-10 -10 -1 10 10 0' floor.stl
notes 'add --z-up'
has 12 '-10 -1 -10 10 0 10' floor.stl --z-up --metres
notes 'has no unit'
has 12 '0 0 -10 10 1 0' slab_zup_cm.dae
cannot 'no triangles' empties.dae
cannot 'no triangles' empties.dae --scene

has 1 '0 0 0 1 0.5 1' dot.obj
sed 's/\.5/0,5/; s/^f 1/f \\\n 1/' dot.obj >comma.obj
has 1 '0 0 0 1 0.5 1' comma.obj
sed 's/\.5/half/' dot.obj >word.obj
cannot 'word.obj:3: cannot be read as a model: a vertex is three numbers' word.obj
has 12 '5 0 0 6 1 1' o_dup.obj --object B
has 24 '0 0 0 1 1 1' o_dup.obj --object A
cannot "there are: 'Big Crate' 'Big Wall'" o_space.obj --object Big
has 12 '5 0 0 6 1 1' o_space.obj --object 'Big Wall'
has 12 '0 0 0 1 1 1' o_g.obj --object Crate
has 12 '0 0 0 1 1 1' o_g.obj --object Crate_wood
has 12 '0 0 0 1 1 1' fcomment.obj
has 12 '0 0 0 1 1 1' vrgba.obj
echo 'l 1 2' | cat dot.obj - >line.obj
bake line.obj
notes 'skipped points and lines'

bake colonly_steals_floor.glb --scene
holds '.* still 1 - Cube 0 -0.5 0' '.* still 1 - Cube.001 9 1 0'
bake empty_triggers.glb --scene
holds '.* trigger 1 - Zone 0 1 0' '.* trigger 1 trigger_once Exit 5 1 0' '.* point 0 - Respawn 3 0 0'
bake child_turn.glb --scene
meets '73 0 -68' Start # its own turn, under an uneven scale
has 12 '-0.5 -0.5 -0.5 0.5 0.5 0.5' lods.glb
has 12 '-10 -1 -10 10 0 10' zero_scale.gltf
bake mesh_volumes.glb
holds 'triangles 12'
bake two_groups.obj --scene
holds '.* trigger 1 - Zone 0 0 0, centred on 4 0 0' '.* still 1 - Floor Level 0 0 0'
{ echo 'o Hall' && cat two_groups.obj; } >hall.obj
bake hall.obj --scene
holds '.* trigger 1 - Zone 0 0 0, centred on 4 0 0' '.* still 1 - Hall 0 0 0'
{ echo 'o Door-moving' && sed 's/^g Zone.*/g Door-moving_Cube-col/' two_groups.obj; } >door.obj
bake door.obj --scene
holds 'moving 1' 'point 1'
sed 's/^g Floor.*/g Left Door-moving/; s/^g Zone.*/g Right Door-moving/' two_groups.obj >doors.obj
bake doors.obj --scene
holds 'moving 2'
# with_nodes JSON: a cube's file with these nodes, of which the first is the root.
with_nodes() {
    nodes=$(echo "$1" | tr -d '\n')
    tr -d '\n' <zero_scale.gltf | tr -s ' ' | sed -E "s/\"nodes\": ?\[ ?\{.*\"meshes\"/\"nodes\": [$nodes], \"meshes\"/
        s/\"nodes\": ?\[ ?0, ?1 ?\]/\"nodes\": [0]/" >nodes.gltf
    bake nodes.gltf --scene
}
with_nodes '{"name": "House", "children": [1, 2, 3]}, {"name": "UCX_House", "mesh": 0},
    {"name": "House_LOD0", "mesh": 0}, {"name": "Table_LOD0", "mesh": 0}'
holds '.* point 0 - House_LOD0 0 0 0' '.* still 1 - Table_LOD0 0 0 0'
with_nodes '{"mesh": 0, "children": [1]}, {"name": "Walls-colonly", "children": [2, 3]},
    {"name": "A-colonly"},
    {"name": "T-nocol", "extras": {"classname": "trigger_once"}}'
holds '.* point 0 - Walls 0 0 0' '.* still 1 - A 0 0 0' '.* point 0 trigger_once T 0 0 0'
bake two_groups.obj --object Floor
holds 'triangles 12'

bake omitted-layer.map
holds 'brushes 1'
for name in q1_omitbrushes q1_region q1_hint_one_face q2_skip q3_nodraw q3_nodrawnonsolid q3_skip \
    q3_antiportal q2_clip_mon; do
    bake $name.map
    holds 'brushes 1'
    notes skipped
    meets '100.00 1' 32 32 100 0 0 -200
done
bake q3_water_watercaulk.map --scene
meets '36.00 4 liquid water liquids/clear_calm1' 32 32 100 0 0 -200
bake q3_metalclip.map
meets '36.00 2' 32 32 100 0 0 -200
bake q1_external.map
holds 'brushes 2'
meets '36.00 1' 32 32 100 0 0 -200

truncate -s 1025M vast.obj vast.map
cannot 'larger than 1024 MiB' vast.obj
cannot 'larger than 1024 MiB' vast.map

# A sanitizer cannot start under a limit on memory.
limited() { sh -c 'ulimit -v 90000 && exec "$@"' sh "$colli" "$@"; }
if limited --version >/dev/null 2>&1; then
    awk 'BEGIN { for (i = 0; i < 1500000; i++) print "v", i, i % 7, i % 5; print "f 1 2 3" }' >long.obj
    awk 'BEGIN { printf "{\"extras\": ["; for (i = 0; i < 3000000; i++) printf "[1],"; print "1]}" }' >wide.gltf
    for file in long.obj wide.gltf; do
        refuses 'out of memory' limited bake $file -o starved.colli
        [ "$(echo starved*)" = 'starved*' ] || fail "$file left $(echo starved*)"
    done
fi
