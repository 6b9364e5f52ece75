#!/bin/sh
# Colliders and triggers from glTF's physics extensions.
# shellcheck source=tests/tool/baking.sh
. "$SOURCE/tests/tool/baking.sh"
cp "$SOURCE"/tests/tool/files/*_physics.gltf .

bake khr_physics.gltf --scene
holds '.* still 1 - Wall 5 2 0'
meets '5.00 1 still Wall' 5 9 9
bake khr_physics.gltf
holds 'triangles 24'
bake omi_physics.gltf --scene
holds '.* still 1 - Wall 5 2 0' '.* trigger 1 - Goal 0 1 0'
meets '5.00 1 still Wall' 5 9 9
bake omi_physics.gltf
holds 'triangles 24'

# with NODES SHAPES: a file whose scene is its first node. Its one mesh is a cube that reaches 1.
# KHR and OMI stand for the start of a node's extension, and END for its end.
with() {
    shapes="{\"shapes\": [$2]}"
    {
        echo "{\"scenes\": [{\"nodes\": [0]}], \"nodes\": [$1], \"extensions\":"
        echo "{\"KHR_implicit_shapes\": $shapes, \"OMI_physics_shape\": $shapes},"
        tr -d ' \n' <khr_physics.gltf | sed 's/.*\("meshes":\[{"prim.*\),"extensionsUsed".*/\1}/'
    } | sed 's/KHR /"extensions": {"KHR_physics_rigid_bodies": {/g; s/ END/}}/g
        s/OMI /"extensions": {"OMI_physics_body": {/g' >made.gltf
}

# shape EXTENSION SHAPE BOUNDS [NODE-MEMBERS]: a shape on a node that is drawn as the cube.
shape() {
    with "{\"name\": \"A\", \"mesh\": 0, ${4:-} $1 \"collider\": {\"shape\": 0} END}" "$2"
    bake made.gltf --scene
    spans "$3"
}
shape KHR '{"type": "box"}' '-0.5 -0.5 -0.5 0.5 0.5 0.5'
shape KHR '{"type": "sphere", "sphere": {"radius": 2}}' '-4 -4 -4 4 4 4' '"scale": [2, 2, 2],'
meets '6.00 1 still A' 2 9.3166 1 # exactly round
shape KHR '{"type": "sphere"}' '-0.5 -1.5 -0.5 0.5 1.5 0.5' '"scale": [1, 3, 1],'
shape KHR '{"type": "capsule"}' '-0.25 -0.5 -0.25 0.25 0.5 0.25'
shape OMI '{"type": "capsule"}' '-0.5 -1 -0.5 0.5 1 0.5'
shape OMI '{"type": "capsule", "capsule": {"radius": 1, "height": 3}}' '-1 -1.5 -1 1 1.5 1'
shape OMI '{"type": "cylinder"}' '-0.5 -2 -0.5 0.5 2 0.5' '"scale": [1, 2, 1],'
shape KHR '{"type": "cylinder", "cylinder": {"radiusTop": 0, "radiusBottom": 2, "height": 2}}' \
    '-2 -1 -2 2 1 2'
meets '9.00 1 still A' 1 9 0
shape KHR '{"type": "plane", "plane": {"sizeX": 4, "sizeZ": 6}}' '-2 0 -3 2 0 3'
shape OMI '{"type": "convex", "convex": {"mesh": 0}}' '-1 -1 -1 1 1 1'
with '{KHR "collider": {"shape": 0} END}' '{"type": "torus"}'
cannot "of the type 'torus'" made.gltf
with '{KHR "collider": {"shape": 0} END}' '{"type": "sphere", "sphere": {"radius": -1}}'
cannot "'radius' is out of range" made.gltf

# A body's colliders are one object, and the meshes that draw it do not collide as well.
with '{"name": "Cart", "children": [1, 2, 3], KHR "motion": {"isKinematic": true} END},
    {"name": "Look", "mesh": 0, "scale": [9, 9, 9]},
    {"name": "Back", KHR "collider": {"geometry": {"shape": 0}}, "trigger": {"geometry": {"shape": 0}} END},
    {"translation": [3, 0, 0], KHR "collider": {"geometry": {"node": 4, "convexHull": true}} END},
    {"mesh": 0}' '{"type": "box"}'
bake made.gltf --scene
holds '.* moving 2 - Cart 0 0 0' '.* point 0 - Look 0 0 0' '.* trigger 1 - Back 0 0 0'
spans '-0.5 -1 -1 4 1 1'
with '{"name": "Goal", "children": [1, 2, 3], OMI "trigger": {"nodes": [1, 2]} END},
    {OMI "trigger": {"shape": 0} END}, {"translation": [2, 0, 0], OMI "trigger": {"shape": 0} END},
    {"name": "Post", OMI "collider": {"shape": 0} END}' '{"type": "box"}'
bake made.gltf --scene
holds '.* trigger 2 - Goal 0 0 0' '.* still 1 - Post 0 0 0'
with '{"name": "Pond-water", "children": [1], OMI "type": "trigger" END},
    {"extensions": {"OMI_physics_shape": {"shape": 0}}}' '{"type": "box"}'
bake made.gltf --scene
holds '.* liquid 1 - Pond 0 0 0'
sed 's/^{"scenes"/{"extensionsUsed": ["OMI_collider"], "scenes"/' made.gltf >old.gltf
bake old.gltf --scene
notes 'skipped the colliders of OMI_collider'
