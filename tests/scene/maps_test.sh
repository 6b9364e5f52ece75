#!/bin/sh
# Maps as scenes: entities, origins, patches, layers, prefabs and filters.
# shellcheck source=tests/tool/baking.sh
. "$SOURCE/tests/tool/baking.sh"

# cube X TEXTURE: 16 wide, from (X, 0, 0).
cube() {
    a=$1 b=$(($1 + 16))
    echo '{'
    for face in "$a 0 0 ) ( $a 1 0 ) ( $a 0 1" "$a 0 0 ) ( $a 0 1 ) ( $b 0 0" \
        "$a 0 0 ) ( $b 0 0 ) ( $a 1 0" "$b 16 16 ) ( $b 17 16 ) ( $((b + 1)) 16 16" \
        "$b 16 16 ) ( $((b + 1)) 16 16 ) ( $b 16 17" "$b 16 16 ) ( $b 16 17 ) ( $b 17 16"; do
        echo "( $face ) $2 0 0 0 1 1"
    done
    echo '}'
}

# entity CLASS KEYS [BRUSHES]
entity() { printf '{\n"classname" "%s"\n%s\n%s\n}\n' "$1" "$2" "${3:-}"; }

# over X ANSWER: a ray from 100 above the cube there.
over() { meets "$2" $(($1 + 8)) 8 116 0 0 -200; }

patch='{ patchDef2 { base/Arch ( 3 3 0 0 0 ) (
( ( 1000 0 0 0 0 ) ( 1000 8 0 0 0 ) ( 1000 16 0 0 0 ) )
( ( 1008 0 32 0 0 ) ( 1008 8 32 0 0 ) ( 1008 16 32 0 0 ) )
( ( 1016 0 0 0 0 ) ( 1016 8 0 0 0 ) ( 1016 16 0 0 0 ) ) ) } }'
layer='"_tb_type" "_tb_layer"'
mkdir parts
entity worldspawn '' "$(cube 16 Prefab)" >parts/cube.map
{
    entity worldspawn '"message" "old" "message" "Say \"hi\" there"' "$(cube 0 Rock && cube 100 '*lava1')$patch"
    entity func_detail '' "$(cube 200 trim)"
    entity func_door_rotating '"targetname" "Gate"' "$(cube 300 iron && cube 340 origin)"
    entity func_wall '"origin" "400 0 0" "angle" "90"' "$(cube 400 wall)"
    entity trigger_once '' "$(cube 500 common/nodraw)"
    entity func_group "$layer \"_tb_id\" \"1\" \"_tb_layer_omit_from_export\" \"1\""
    entity func_group '"_tb_type" "_tb_group" "_tb_id" "2" "_tb_layer" "1"'
    entity func_door '"_tb_group" "2" "targetname" "draft"' "$(cube 600 iron)"
    entity light '"_tb_layer" "1" "targetname" "draft"'
    entity func_group "$layer \"_tb_id\" \"3\" \"_tb_name\" \"Props\"" "$(cube 700 wood)"
    entity func_illusionary '"_tb_layer" "3"' "$(cube 800 vine)"
    entity misc_external_map '"_external_map" "parts\cube.map" "_external_map_classname" "func_plat"
        "origin" "916 -32 0" "_external_map_angle" "90" "_external_map_scale" "2"'
} >level.map

bake level.map --scene
notes "$(grep -c '^"classname' level.map) entities (3 make the world, 4 left out), 11 brushes (3 left out), 1 patches"
holds 'message = Say "hi" there' 'colli_metre = 32' 'moving 2' 'origin = 348 8 8'
holds '.* moving 1 func_door_rotating Gate 348 8 8' '.* still 1 func_wall - 400 0 0'
lacks 'func_group|func_detail|draft|= old'
over 0 '100.00 1 still worldspawn Rock'
over 100 '100.00 16 liquid lava *lava1'
over 200 '100.00 1 still worldspawn trim'
over 300 '100.00 1 moving Gate iron'
over 340 miss
over 400 '100.00 1 still func_wall wall'
over 500 '100.00 32 trigger trigger_once common/nodraw'
over 600 miss
over 700 '100.00 1 still worldspawn wood'
over 800 miss
over 880 '84.00 1 moving func_plat Prefab'
over 1000 '100.00 1 still worldspawn base/Arch'
cp baked.colli plain.colli
sed 's/$/\r/' level.map >WINDOWS.MAP
bake WINDOWS.MAP --scene
cmp baked.colli plain.colli

bake level.map --scene --scale 0.5
holds '.* Gate 174 4 4' 'origin = 348 8 8' 'colli_metre = 16'
bake level.map --scene --exclude props --exclude 'func_door*' --exclude-material 'base/*' --exclude-material trim
for x in 200 300 700 1000; do over $x miss; done
lacks illusionary
bake level.map --include gate
spans '300 0 0 316 16 16'

# The world's mark omits the default layer.
sed 's/^"message" "old"/"_tb_layer_omit_from_export" "1"/' level.map >props.map
bake props.map --scene
spans '700 0 0 716 16 16'

{
    entity worldspawn '' && entity info_rotate '"targetname" "hub" "origin" "500 0 0"'
    entity misc_external_map '"_external_map" "parts/cube.map" "origin" "100 0 0" "target" "hub"
        "_external_map_classname" "rotate_object"'
} >fan.map
bake fan.map
spans '116 0 0 132 16 16'

cp parts/cube.map kept.map
refuses 'this is the input too' "$colli" bake level.map -o parts/cube.map
cmp parts/cube.map kept.map

rm parts/cube.map
cannot 'parts/cube.map: No such file' level.map --scene
bake level.map --scene --exclude misc_external_map
entity worldspawn '' >bare.map
cannot 'there are no brushes' bare.map --scene

{
    entity worldspawn '' "$(cube 0 e1u1/water4 && cube 100 E2U2/BRLAVA && cube 200 mine/clip &&
        cube 300 walls/brick | sed '2s|walls/brick|signs/hint|' && cube 400 trigger)"
    entity func_button '' "$(cube 500 trigger)"
    entity rotate_object '"targetname" "fan" "target" "Hub"' "$(cube 600 iron)"
    entity info_rotate '"targetname" "hub" "origin" "608 8 4"'
    entity func_wall '"spawnflags" "1793"' "$(cube 700 iron)"
    entity func_wall '"spawnflags" "768"' "$(cube 800 iron)"
    entity trap_shooter '"targetname" "up" "angle" "-1"'
    entity trap_shooter '"targetname" "down" "angle" "-2"'
    entity info_intermission '"targetname" "view" "mangle" "30 90 0"'
    entity light '"targetname" "spot" "mangle" "90 -30 0"'
} >customs.map
bake customs.map --scene
over 0 '100.00 4 liquid water e1u1/water4'
over 100 '100.00 16 liquid lava E2U2/BRLAVA'
over 200 '100.00 2 still worldspawn mine/clip'
over 300 '100.00 1 still worldspawn walls/brick'
over 400 '100.00 32 trigger trigger trigger'
over 500 '100.00 1 moving func_button trigger'
over 600 '100.00 1 moving fan iron'
holds '.* moving 1 rotate_object fan 608 8 4'
meets '0 0 100' up
meets '0 0 -100' down
meets '0 87 -50' view
meets '0 87 -50' spot
bake customs.map
notes 'only for deathmatch: 1'
notes 'stay as drawn (--scene keeps them apart): 3'
over 700 miss
over 800 '100.00 1'
{ echo 'Version 2' && cat bare.map; } >doom.map
cannot "doom.map:1: Doom 3's" doom.map

bake "$SOURCE/examples/scenes/vault.map" --scene --byte-order little
"$colli" walk baked.colli --walkers 2 --steps 60 | grep -q '^9 objects, Z up, 32 units' || fail "no walk"
head -c 2000 baked.colli >cut.colli
refuses 'ends early' "$colli" info cut.colli
