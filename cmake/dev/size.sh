#!/bin/sh
# Measures the code that static programs link from a MinSizeRel build, and the lean build's memory,
# and fails if a figure is over its limit. Code is instructions, constants and tables; a kB is 1,000
# bytes. docs/old-hardware.md gives the reason for each limit.
set -eu
. cmake/dev/common.sh
. cmake/dev/limits.sh

dir=build/size

# linked_kilobytes COMPILER ARGS...: links a program, and adds up the sections that the linker's
# map says came from the library.
linked_kilobytes() {
    "$@" -O2 -static -Iinclude -o "$dir/program" -lm -Wl,-Map="$dir/program.map"
    sed -n '/^Linker script and memory map/,$p' "$dir/program.map" | awk '
        /^\./ { counted = $1 ~ /^\.(text|rodata|data)/ }
        counted && /libcolli\.a\(/ { print $(NF - 1) }' |
        xargs printf '%d\n' | awk '{ sum += $1 } END { printf "%.1f", sum / 1000 }'
}

small="-DCOLLI_PROGRAMS=OFF -DCOLLI_SHARED=OFF -DCMAKE_BUILD_TYPE=MinSizeRel"
# shellcheck disable=SC2086 # a list of words
build "$dir/small" colli_static $small
library=$dir/small/libcolli.a
slider=$(linked_kilobytes cc bench/size/slide_boxes.c "$library" -Wl,--gc-sections)
"$dir/program"

cc -Iinclude -o "$dir/bake_stairs" bench/size/bake_stairs.c "$library" -lm
"$dir/bake_stairs" >"$dir/stairs.c"
walk="bench/size/walk_baked.c $dir/stairs.c -Wl,--gc-sections"
lean="-DCOLLI_LEAN=ON $small"
# shellcheck disable=SC2086 # lists of words
{
    walker=$(linked_kilobytes cc $walk "$library")
    "$dir/program" >/dev/null
    build "$dir/lean" colli_static $lean
    cc -O2 -Iinclude -o "$dir/program" $walk "$dir/lean/libcolli.a" -lm
    "$dir/program" >"$dir/memory"
    need gcc-arm-none-eabi picolibc-arm-none-eabi
    build "$dir/thumb" colli_static $lean -DCMAKE_TOOLCHAIN_FILE="$PWD/cmake/toolchains/cortex-m3.cmake"
    thumb_walker=$(linked_kilobytes arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb --specs=picolibc.specs \
        --oslib=semihost -Wl,--defsym=__flash_size=1M,--defsym=__ram_size=1M $walk "$dir/thumb/libcolli.a")
}
read -r character collider stack <"$dir/memory"

check_limit "a box among boxes" "$slider" 24 kB
check_limit "characters on a baked mesh" "$walker" 142 kB
check_limit "lean: the same, Thumb-2" "$thumb_walker" 96 kB
check_limit "lean: a character" "$character" 8192 bytes
check_limit "lean: a collider" "$collider" 600 bytes
check_limit "lean: stack" "$stack" 8192 bytes
all_within_limits
