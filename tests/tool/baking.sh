# shellcheck shell=sh
# For tests that bake a level, and then look at what came out.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"
colli=$BUILD/bin/colli

bake() {
    baking=$*
    "$colli" bake -o baked.colli "$@" 2>notes || fail "bake $*: $(cat notes)"
    "$colli" info --keys baked.colli | tr -s ' ' | sed 's/^ //' >described
}

# cannot TEXT ARGS...
cannot() {
    cause=$1
    shift
    refuses "$cause" "$colli" bake -o baked.colli "$@"
}

notes() { grep -qF -e "$1" notes || fail "bake $baking did not note \"$1\" but: $(cat notes)"; }

# holds PATTERN...: each is a whole line of what colli info says.
holds() {
    for line; do
        grep -qxE -e "$line" described || fail "bake $baking gave no \"$line\" but: $(cat described)"
    done
}

lacks() { ! grep -E -e "$1" described || fail "bake $baking gave \"$1\""; }

# spans 'X Y Z X Y Z': its bounds, to a hundredth.
spans() {
    found=$(awk '/^(min|max) / { for (i = 2; i <= 4; i++) printf "%g ", sprintf("%.2f", $i) + 0 }' \
        described | sed 's/-0 /0 /g')
    [ "$found" = "$1 " ] || fail "bake $baking spans $found"
}

# meets ANSWER X Y Z [DX DY DZ]: what tests/scene/probe.c prints.
meets() {
    answer=$1
    shift
    found=$("$BUILD/tests/scene_probe" baked.colli "$@")
    [ "${found% }" = "$answer" ] || fail "after bake $baking, a ray from $* met: $found"
}
