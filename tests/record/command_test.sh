#!/bin/sh
# colli walk --record, colli replay and colli view, as a user runs them.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"
colli=$BUILD/bin/colli

says() {
    text=$1
    shift
    "$colli" "$@" >said 2>&1 || fail "$* failed: $(cat said)"
    grep -qF -e "$text" said || fail "$* did not say \"$text\" but: $(cat said)"
}

walk() { "$colli" walk @demo --walkers 2 --steps 100 "$@" | grep -v microseconds; }

walk >plain
walk --record walk.bin | cmp - plain
walk --record again.bin >/dev/null
cmp walk.bin again.bin
says "100 ticks and" replay walk.bin
says "no answer differs" replay walk.bin

# The last records are a call of 20 bytes, its answer of 16 and the end of 12.
size=$(wc -c <walk.bin)
head -c $((size - 20)) walk.bin >cut.bin
says "cut short" replay cut.bin
says "colli_character_destroy of character 2" replay cut.bin
says "ran to its end here" replay cut.bin --run-last
says "cut short" view cut.bin -o cut.html

# The last answer of a walk that starts elsewhere is sound as a record, but wrong.
walk --steps 1 --walkers 1 --record one.bin >/dev/null
walk --steps 1 --walkers 1 --seed 2 --record other.bin >/dev/null
last_answer() { od -An -tu4 -v -w4 --endian=little "$1" | awk '
    NR > 4 && !left { tag = $1; start = NR - 1; getline; left = $1 + 1; next }
    left && !--left { if (tag == 2) print 4 * answer; if (tag == 11) answer = start }'
}
{
    head -c "$(last_answer one.bin)" one.bin
    tail -c +$(($(last_answer other.bin) + 1)) other.bin
} >differs.bin
refuses "tick 0: colli_character_walk of character 1" "$colli" replay differs.bin
refuses "position.x was" "$colli" replay differs.bin --all

# Version 1.0.0 let this lift rise through its rider.
lift=$SOURCE/tests/record/lift-1.0.0.colrec
refuses "tick 1: colli_character_walk of character 1" "$colli" replay "$lift"
refuses "position.y was 0.904999971, and is now 1.00" "$colli" replay "$lift"
refuses "16 ticks and 72 calls, recorded by colli 1.0.0" "$colli" replay "$lift"
"$colli" view "$lift" -o lift.html 2>said
[ -s lift.html ] || fail "there is no page of the lift"
if grep "shown up to" said; then fail "the page of the lift is not whole"; fi

{
    head -c $((size - 20)) walk.bin
    printf 'xxxx'
    tail -c 16 walk.bin
} >damaged.bin
refuses "damaged" "$colli" replay damaged.bin
echo "v 0 0 0" >model.colrec
refuses "not a recording" "$colli" replay model.colrec
refuses "missing.bin" "$colli" replay missing.bin
refuses "cannot write" "$colli" walk @demo --record no/folder.bin

"$colli" view walk.bin -o whole.html
"$colli" view walk.bin -o part.html --from 40 --to 50
[ "$(wc -c <part.html)" -lt "$(wc -c <whole.html)" ] || fail "--from and --to left nothing out"
if grep -E 'src="|href="[^d]|@SCENE@' whole.html; then fail "the page is not whole"; fi
cp whole.html kept.html
refuses "not a recording" "$colli" view model.colrec -o whole.html
refuses "--from is past" "$colli" view walk.bin -o whole.html --from 500
refuses "the input too" "$colli" view walk.bin -o walk.bin
cmp whole.html kept.html
cmp walk.bin again.bin
"$colli" view "$SOURCE/tests/map/quake1.map" -o map.html
"$colli" bake @demo -o demo.colli >/dev/null
"$colli" view demo.colli -o baked.html --up z
