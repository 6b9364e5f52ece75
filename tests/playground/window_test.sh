#!/bin/sh
# Plays the playground by keyboard, on the X display that it is given. The title tells its state.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"
playground=$BUILD/bin/playground colli=$BUILD/bin/colli game=
trap '[ -z "$game" ] || kill "$game"; rm -rf "$work"' EXIT

start() {
    "$playground" "$@" >/dev/null &
    game=$!
    window=$(timeout 60 xdotool search --sync --name '^colli playground:')
    xdotool mousemove --window "$window" 50 50
}

# await CONDITION: waits for an awk condition on x, y, z and the title, which is $0.
await() {
    for _ in $(seq 600); do
        title=$(xdotool getwindowname "$window")
        if echo "$title" | awk "{ x = \$3 + 0; y = \$4 + 0; z = \$5 + 0; exit !($1) }"; then return; fi
        sleep 0.05
    done
    fail "waited for $1, but the title is: $title"
}

quit() {
    xdotool key Escape
    wait "$game"
    game=
}

start --record course.colrec
await '/on the ground/ && z == 6'
xdotool key Tab space
await '/in the air/'
await '/on the ground/'
xdotool keydown c
await '/crouching/ && y < 0.6'
xdotool keyup c keydown w
await 'y > 3.2 && z < -6 && !/crouching/' # up the stairs, to the terrace
xdotool keyup w key v r
await 'y < 1 && z > 5'
xdotool key f keydown space
await '/flying/ && y > 3'
xdotool keyup space key f m keydown w
await '/on the ground/ && /coasting/ && z < 4'
xdotool keyup w
quit
"$colli" replay course.colrec

"$colli" bake @demo -o yard.colli >/dev/null
printf 'v -9 3 -9\nv -9 3 9\nv 9 3 9\nv 9 3 -9\nf 1 2 3 4\n' >floor.obj
start yard.colli
xdotool key Tab t t
await '/on the ground/'
quit
start floor.obj --scale 2
await '/on the ground/ && y > 6.8 && y < 7'
quit

start "$SOURCE/examples/scenes/vault.map"
await '/on the ground/ && x == 0'
xdotool keydown w
await 'x > 5'                     # past the gate
await 'x > 11 && y > 4.8'         # up the lift
await '/in water/ && x < -2'      # through the teleporter
xdotool keydown space
await '/on the ground/ && x > -2' # swum up, and out
xdotool keyup w keyup space
quit

# brush X Y Z X Y Z
brush() {
    printf '{\n'
    printf '( %s ) ( %s ) ( %s ) iron 0 0 0 1 1\n' "$1 0 0" "$1 1 0" "$1 0 1" "$4 0 0" "$4 0 1" "$4 1 0" \
        "0 $2 0" "0 $2 1" "1 $2 0" "0 $5 0" "1 $5 0" "0 $5 1" "0 0 $3" "1 0 $3" "0 1 $3" "0 0 $6" "0 1 $6" "1 0 $6"
    printf '}\n'
}
cat >range.map <<END
{ "classname" "worldspawn" $(brush -512 -512 -16 512 512 0) }
{ "classname" "info_player_start" "origin" "0 0 96" }
{ "classname" "func_door" "targetname" "stand" "angle" "-2" "lip" "0" $(brush -24 -24 0 24 24 64) }
{ "classname" "func_button" "target" "stand" "health" "1" $(brush 128 -64 0 144 64 256) }
END
start range.map
await '/on the ground/ && y > 2.8'
xdotool key e
await 'y < 1' # the shot button has lowered the stand
quit

refuses "cannot be read" "$playground" missing.obj
refuses "no floor has room" timeout 60 "$playground" floor.obj --up z
