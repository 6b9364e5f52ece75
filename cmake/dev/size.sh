#!/bin/sh
# Measures the library's code, alone and in two static programs, and the time to build it.
# Code is instructions, constants and tables; a kB is 1,000 bytes. The figures are for x86-64.
# A missed goal is reported. The script fails at a ceiling a little above the figure in
# docs/old-hardware.md, to guard against growth: lower the ceiling when the code shrinks.
set -eu
. cmake/dev/common.sh

dir=build/size
over=0

# report WHAT VALUE GOAL CEILING UNIT
report() {
    if awk "BEGIN { exit !($2 > 0 && $2 <= $3) }"; then
        verdict="met"
    elif awk "BEGIN { exit !($2 > 0 && $2 <= $4) }"; then
        verdict="NOT MET; within the ceiling of $4"
    else
        verdict="NOT MET, AND OUTSIDE THE CEILING OF $4" over=1
    fi
    printf '%-24s %6s %s, goal %s: %s\n' "$1" "$2" "$5" "$3" "$verdict"
}

# Links a program, and adds up the sections that the linker's map says came from the library.
linked_kilobytes() {
    cc -O2 -static -Iinclude -o "$dir/program" "$@" -lm -Wl,-Map="$dir/program.map"
    "$dir/program"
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
library=$dir/libcolli.a
everything=$(linked_kilobytes bench/size/slide_boxes.c \
    -Wl,--whole-archive "$library" -Wl,--no-whole-archive)
walker=$(linked_kilobytes bench/size/walk_mesh.c "$library" -Wl,--gc-sections)
slider=$(linked_kilobytes bench/size/slide_boxes.c "$library" -Wl,--gc-sections)

report "the whole library" "$everything" 200 318 kB
report "a character on a mesh" "$walker" 60 118 kB
report "a box among boxes" "$slider" 15 16 kB
report "building both libraries" "$seconds" 12 32 "CPU seconds"
exit $over
