#!/bin/sh
# Compares colli-bench --checksum in other builds with the default build's. A NAME is a toolchain
# or one of the flavours below; without any, all are compared.
set -eu
. cmake/dev/common.sh

flavours="gcc-O0 gcc-O3 clang-O0 clang-O3 scalar amalgamation"

# -march=native offers the compiler fused multiply-adds, which it must not take.
build_flavour() {
    case $1 in
    *-O0) set -- "$1" -DCMAKE_C_COMPILER="${1%-*}" -DCMAKE_C_FLAGS_RELEASE=-O0 ;;
    *-O3) set -- "$1" -DCMAKE_C_COMPILER="${1%-*}" -DCMAKE_C_FLAGS_RELEASE="-O3 -march=native" ;;
    scalar) set -- "$1" -DCOLLI_SIMD=OFF ;;
    esac
    dir=build/$1
    shift
    build "$dir" colli-bench "$@"
}

build_amalgamation() {
    dir=build/amalgamation
    script amalgamate "$dir"
    mkdir -p "$dir/bin"
    cc -O2 -march=native -c -o "$dir/bin/colli.o" "$dir/colli.c"
    find build/bench/CMakeFiles/colli-bench.dir build/bench/CMakeFiles/bench_scenes.dir -name '*.o' \
        -exec sh -c 'cc -o "$0/colli-bench" "$@" "$0/colli.o" -lm' "$dir/bin" {} +
}

checksum_of() {
    case " $flavours " in
    *" $1 "*) "build/$1/bin/colli-bench" --checksum ;;
    *) run_bench "$1" --checksum ;;
    esac
}

# x87 keeps more bits than a float has, and the programs of mingw and tcc are only built.
# shellcheck disable=SC2046,SC2086 # lists of names
[ $# -gt 0 ] || set -- $flavours $(toolchains | grep -vx -e i586 -e tcc-i386 -e mingw -e tcc)
build build colli-bench
build/bin/colli-bench --checksum >build/checksum.txt
different=
for name; do
    case $name in
    amalgamation) build_amalgamation ;;
    clang-O[03]) need clang=clang && build_flavour "$name" ;;
    gcc-O[03] | scalar) build_flavour "$name" ;;
    *) cross "$name" ;;
    esac
    checksum_of "$name" >"build/$name/checksum.txt"
    echo "checksum $(tail -n 1 "build/$name/checksum.txt") $name"
    diff build/checksum.txt "build/$name/checksum.txt" || different="$different $name"
done
[ -z "$different" ] || fail "these differ from the default build:$different"
echo "All give $(tail -n 1 build/checksum.txt), as the default build does."
