#!/bin/sh
# The comparison's judge finds each kind of fault where it is, and only there.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

peers() { "$BUILD/bin/colli-peers" --with "$BUILD/subject/colli.so" --rounds 1 "$@"; }

for flaw in ghost statue shaky wild; do set -- "$@" --with "$BUILD/tests/peers/$flaw.so"; done
peers --tsv --casts 100 --steps 3000 "$@" rooms >tables

# total LIBRARY COLUMN CONDITION: of the sum, x, over the tables of casts and walks.
total() {
    awk -F '\t' -v library="$1" -v name="$2" '
        $1 == "shape" { at = 0; for (i = 1; i <= NF; i++) if ($i == name) at = i }
        at && $3 == library { rows++; x += $at }
        END { exit !(rows && ('"$3"')) }' tables || fail "$1 should have $2 with $3: $(cat tables)"
}

for fault in inside deep through missed; do
    total ghost $fault 'x > 0'
    total statue $fault 'x == 0'
done
for fault in stuck snag early; do
    total statue $fault 'x > 0'
    total ghost $fault 'x == 0'
done
for fault in jitter creep late; do
    total shaky $fault 'x > 0'
    total statue $fault 'x == 0'
done
total wild nan 'x > 0'
total wild invalid 'x == 900'
for fault in missed late early invalid inside through stuck nan; do total colli $fault 'x == 0'; done

# In the town the walkers get on, and a solid crowd stops casts.
awk -F '\t' '$2 == "colli" && $1 ~ /^(bare|props|crowd)$/ && $5 > 0.5 { hits[$1] = $6 + $7 }
    END { exit !(hits["bare"] > 0 && hits["props"] > 0 && hits["crowd"] > hits["props"]) }' tables ||
    fail "the town was not played: $(cat tables)"

printf 'v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n' >"a floor.obj"
peers --casts 10 --steps 10 "a floor.obj" | grep -q '^== a floor.obj: 2 triangles' ||
    fail "a level from a file was not judged"
sed 's/^f.*/f 4 3 2 1/' "a floor.obj" >ceiling.obj
refuses "no ground" peers --casts 10 ceiling.obj
refuses "missing.obj" peers missing.obj
refuses "missing.so" peers --with missing.so
if peers --steps 1.5 2>error || ! grep -q "whole number" error; then fail "--steps took 1.5"; fi
