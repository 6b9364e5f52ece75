#!/bin/sh
# Prints a table of the instructions that one operation of each colli-bench case takes on an
# emulated ARM926. Two runs differ only in how many operations they do, so set-up cancels out.
set -eu
. cmake/dev/common.sh

cross armv5 >&2
plugin=build/armv5/count-instructions.so
cc -O2 -shared -fPIC -o $plugin bench/instructions/plugin.c
QEMU_PLUGIN=$plugin
export QEMU_PLUGIN

# The count is padded, so that reading it costs the same in both runs.
count() {
    run_bench armv5 --repeat "$1" "$(printf %04d "$2")" 2>&1 | sed -n 's/^instructions: //p' | grep .
}

echo "| case | instructions | for each |"
echo "| --- | ---: | --- |"
run_bench armv5 --list --filter "${1:-}" 2>/dev/null | while read -r name unit; do
    none=$(count "$name" 0)
    one=$(($(count "$name" 1) - none))
    # Enough operations to average over a scene's queries, within some 200 million instructions.
    operations=$((one < 100000 ? 2048 : 200000000 / one + 1))
    [ $operations -eq 1 ] || one=$((($(count "$name" $operations) - none) / operations))
    echo "| \`$name\` | $(echo "$one" | sed ':a; s/\([0-9]\)\([0-9]\{3\}\)\($\|,\)/\1,\2\3/; ta') | $unit |"
done
