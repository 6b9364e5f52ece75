#!/bin/sh
# instructions [CASE...]: prints a table of the instructions that one operation of a colli-bench
# case takes on an emulated ARM926. Without any, it counts the cases in docs/old-hardware.md.
# Two runs differ only in how many operations they do, so set-up cancels out.
# It fails if a case that has a limit is over it.
set -eu
. cmake/dev/common.sh
. cmake/dev/limits.sh

cross armv5 >&2
plugin=build/armv5/count-instructions.so
cc -O2 -shared -fPIC -o $plugin bench/instructions/plugin.c

# The number is padded, so that reading it costs the same in both runs.
count() (
    export QEMU_PLUGIN=$plugin
    run_bench armv5 --repeat "$1" "$(printf %04d "$2")" 2>&1 |
        sed -n 's/^instructions: //p' | grep .
)

limits="character/capsule 45000
mesh/ray 15000
mesh/sweep-capsule 60000
world/sweep-1k 50000
heightfield/sweep-short 27700
bake/load-trusted-10k 2000"
counts=build/armv5/counts
: >$counts

with_commas() { sed ':again; s/\([0-9]\)\([0-9]\{3\}\)\($\|,\)/\1,\2\3/; t again'; }

# shellcheck disable=SC2016,SC2046 # Markdown's quotes; a list of names
[ $# -gt 0 ] || set -- $(sed -n 's/^| `\([a-z]*\/[^`]*\)` | [0-9].*/\1/p' docs/old-hardware.md)
units=$(run_bench armv5 --list --large)
echo "| case | instructions | for each |"
echo "| --- | ---: | --- |"
for name; do
    unit=$(echo "$units" | awk -F '\t' -v name="$name" '$1 == name { print $2 }')
    [ -n "$unit" ] || fail "no case is named $name; try ./dev run armv5 --list"
    none=$(count "$name" 0)
    each=$(($(count "$name" 1) - none))
    # Enough operations to average over a scene's queries, within some 100 million instructions.
    operations=$((each < 100000 ? 1024 : 100000000 / each + 1))
    [ $operations -eq 1 ] || each=$((($(count "$name" $operations) - none) / operations))
    echo "| \`$name\` | $(echo $each | with_commas) | $unit |"
    echo "$limits" | sed -n "s|^$name |$name $each |p" >>$counts
done

echo
while read -r name each limit; do
    check_limit "$name" "$each" "$limit" instructions
done <$counts
all_within_limits
