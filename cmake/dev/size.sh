#!/bin/sh
# Measures the code of a MinSizeRel build, alone and in static programs, the lean build's memory, and
# the time to build a release. Code is instructions, constants and tables; a kB is 1,000 bytes.
# A figure has a target, and a ceiling at which the script fails. The ceiling is the target if
# that is met, and otherwise a little above the figure: lower it when the code shrinks.
set -eu
. cmake/dev/common.sh
. cmake/dev/targets.sh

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

build "$dir" clean -DCOLLI_PROGRAMS=OFF -DCMAKE_BUILD_TYPE=Release >/dev/null
seconds=$(
    cmake --build "$dir" -j 1 >"$dir/log"
    times >"$dir/times"
    awk -F '[ms ]+' 'END { printf "%.1f", 60 * ($1 + $3) + $2 + $4 }' "$dir/times"
)
small="-DCOLLI_PROGRAMS=OFF -DCOLLI_SHARED=OFF -DCMAKE_BUILD_TYPE=MinSizeRel"
# shellcheck disable=SC2086 # a list of words
build "$dir/small" colli_static $small
library=$dir/small/libcolli.a
everything=$(linked_kilobytes cc bench/size/slide_boxes.c \
    -Wl,--whole-archive "$library" -Wl,--no-whole-archive)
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
    lean_walker=$(linked_kilobytes cc $walk "$dir/lean/libcolli.a")
    "$dir/program" >"$dir/memory"
    need gcc-arm-none-eabi picolibc-arm-none-eabi
    build "$dir/thumb" colli_static $lean -DCMAKE_TOOLCHAIN_FILE="$PWD/cmake/toolchains/cortex-m3.cmake"
    thumb_walker=$(linked_kilobytes arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb --specs=picolibc.specs \
        --oslib=semihost -Wl,--defsym=__flash_size=1M,--defsym=__ram_size=1M $walk "$dir/thumb/libcolli.a")
}
read -r character collider stack <"$dir/memory"

printf '%-28s %7s kB\n' "the whole library" "$everything"
check_target "a box among boxes" "$slider" 15 20.5 kB
check_target "characters on a baked mesh" "$walker" 142 142 kB
check_target "lean: the same" "$lean_walker" 60 125 kB
check_target "lean: the same, Thumb-2" "$thumb_walker" 40 86 kB
check_target "lean: a character" "$character" 2048 5100 bytes
check_target "lean: a collider" "$collider" 160 700 bytes
check_target "lean: stack" "$stack" 3000 6400 bytes
check_target "building both libraries" "$seconds" 12 45 "CPU seconds"
no_ceiling_passed
