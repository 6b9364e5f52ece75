#!/bin/sh
# Every block of C in the README and the manual compiles, each that is a program succeeds, and the
# README's first is hello.c. Every link leads to a file, and to a heading in that.
# The tutorial's blocks are one program, tutorial.c, which prints what the page says.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

tutorial=$SOURCE/docs/tutorial.md
for page in "$SOURCE/README.md" "$SOURCE"/docs/*.md; do
    [ "$page" != "$tutorial" ] || continue
    awk -v stem="$(basename "$page" .md)" '
        /^ *```/ { file = $1 == "```c" ? stem "-" ++count ".c" : ""; next }
        file { print >file }' "$page"
done
diff "$SOURCE/examples/hello.c" README-1.c || fail "the README's program is not examples/hello.c"
# The command is left out of a build that lacks its libraries.
[ ! -e "$BUILD/bin/colli" ] ||
    "$BUILD/bin/colli" bake --scene "$SOURCE/examples/scenes/vault.gltf" -o level.colli
for block in ./*.c; do
    "$CC" -std=c99 -Wall -Wextra -Wpedantic -Werror -I"$SOURCE/include" -c "$block" -o block.o
    if [ ! -e level.colli ] && grep -q level.colli "$block"; then continue; fi
    if nm block.o | grep -q ' T main$'; then
        "$CC" block.o "$BUILD/libcolli.a" -lm -o program
        ./program >/dev/null || fail "the program of $block fails"
    fi
done

for page in "$SOURCE/README.md" "$SOURCE"/docs/*.md; do
    grep -o '](\([^):]*\))' "$page" | sed 's/^](//; s/)$//' | while IFS='#' read -r path heading; do
        target=${page%/*}/${path:-${page##*/}}
        [ -e "$target" ] || fail "$page links to the missing $path"
        [ -z "$heading" ] || sed -n 's/^##* //p' "$target" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9\n-' |
            grep -qx "$heading" || fail "$page links to the missing $path#$heading"
    done
done

# blocks LANGUAGE: the tutorial's, joined, without their empty lines.
blocks() {
    awk -v fence="\`\`\`$1" '/^```/ { inside = $0 == fence; next } inside && NF' "$tutorial"
}

grep . "$SOURCE/examples/tutorial.c" >example
blocks c | diff example - || fail "the tutorial's code is not examples/tutorial.c"
"$BUILD/bin/tutorial" . >printed
blocks text | diff printed - || fail "examples/tutorial.c prints other things than the tutorial says"
ls tutorial-*.svg >drawn
grep -o 'tutorial-[a-z]*\.svg' "$tutorial" | sort | diff drawn - ||
    fail "examples/tutorial.c draws other pictures than the tutorial shows"
