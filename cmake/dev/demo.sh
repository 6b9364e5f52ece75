#!/bin/sh
# The main job, end to end, on models and levels made in code.
set -eu
. cmake/dev/common.sh

examples="hello goat_chase first_person"
need_for_command
build build "$examples colli_tool"
for name in $examples; do
    printf '\n== examples/%s.c\n' "$name"
    "build/bin/$name"
done
printf '\n== colli walk @demo\n'
build/bin/colli walk @demo --body capsule,box:1x1.75
