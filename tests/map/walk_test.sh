#!/bin/sh
# colli walk, as a user runs it.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"
colli=$BUILD/bin/colli maps=$SOURCE/tests/map

# walk ARGS...: all that it says but the time.
walk() {
    "$colli" walk --walkers 4 --steps 600 "$@" >timed 2>notes || fail "walk $*: $(cat notes)"
    grep -q 'microseconds a step' timed || fail "walk $* gave no cost"
    grep -v microseconds timed
}

misused() { is_misuse "$colli" walk @demo "$@"; }

walk @demo --body box:1x1.75,capsule,sphere:1,cylinder,ellipsoid >demo
[ "$(grep -c ', 0 fell out' demo)" -eq 5 ] || fail "the built-in level leaks: $(cat demo)"

walk "$maps/quake1.map" >plain
grep -q '^11 brushes, Z up, 32 units' plain || fail "wrong defaults: $(cat plain)"
{
    printf '\357\273\277'
    sed 's/ 256 / 2.56e2 /g; s/^(.*/& \/\/ note/; s/ (/\t(/g; s/$/\r/' "$maps/quake1.map"
} >WINDOWS.MAP
walk WINDOWS.MAP | cmp - plain
walk "$maps/quake1.map" --seed 2 >other
! cmp -s other plain || fail "the seed changes nothing"
"$colli" bake "$maps/quake1.map" -o room.colli >/dev/null
walk room.colli | grep -q ', 0 fell out' || fail "the baked room leaks"

walk "$maps/quake3.map" | grep -q 'fell out at tick .* last stood at' || fail "no fall was told"
"$colli" bake "$maps/quake3.map" -o brushes.colli 2>notes
grep -q 'quake3.map:43: skipped patches' notes || fail "no word of the patch: $(cat notes)"

sed 6d "$maps/quake1.map" >open.map
walk open.map >/dev/null
grep -q 'open.map:5: skipped a brush that is open' notes || fail "no word of it: $(cat notes)"
sed '7s/-16/x/' "$maps/quake1.map" >broken.map
refuses "broken.map:7: expected a number, found 'x'" "$colli" walk broken.map
echo '{ "classname" "worldspawn" }' >bare.map
refuses 'there are no brushes' "$colli" walk bare.map

printf 'v -900 -900 0\nv 900 -900 0\nv 900 900 0\nv -900 900 0\nf 1 2 3 4\n' >floor.obj
walk floor.obj --up z --scale 0.01 | grep -q '^2 triangles, Z up, 100 units' || fail "no floor"
refuses 'check --up' "$colli" walk floor.obj

misused --body cone
misused --body box:0x1
misused --body box:1x2y
misused --body capsule:2x1
misused --body sphere:1x2
misused --up w
misused --walkers 0
misused --scale 1e9
