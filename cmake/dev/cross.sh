#!/bin/sh
# cross [NAME...]: builds for each target, or for all, and runs what its emulator can in good time.
set -eu
. cmake/dev/common.sh

run_tests() {
    ctest --output-on-failure --no-tests=error --timeout 600 -j "$jobs" --test-dir "$@"
}

# shellcheck disable=SC2046 # a list of names
[ $# -gt 0 ] || set -- $(toolchains)
for target; do
    if [ "$target" = mingw ]; then
        # The test of the stack's depth, and the fuzz targets, are for Unix.
        units=$(unit_tests | grep -vx stack_depth)
        cross mingw "examples/all bench/all colli_shared $units"
        # Wine's server stays up between tests, and lets go of their output.
        mkdir -p build/wine
        WINEPREFIX=$PWD/build/wine wineserver -p10 || true
        run_bench mingw --version >/dev/null 2>&1
        run_tests build/mingw -R "^(example_.*|bench_self_check|$(echo "$units" | paste -sd '|'))$"
        continue
    fi
    cross "$target"
    # The goat's fit and the large crowd each take up to a minute under emulation.
    [ -z "$(emulator "$target")" ] || run_tests "build/$target" -R example -E 'goat|crowd'
done
