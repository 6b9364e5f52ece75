#!/bin/sh
# replay [NAME...]: records here, and replays on other CPUs: by default on big-endian PowerPC.
set -eu
. cmake/dev/common.sh

need_for_tests
build build "colli_tool record_playback"
build/tests/record_playback build/game.colrec
build/bin/colli walk @demo --body capsule,box,cylinder --walkers 2 --steps 600 \
    --record build/walk.colrec >/dev/null

[ $# -gt 0 ] || set -- powerpc
for target; do
    cross "$target" replay_file
    for name in game walk; do
        printf '%s.colrec on %s: ' $name "$target"
        emulate "$target" "$(program_of "$target" replay_file)" build/$name.colrec
    done
done
