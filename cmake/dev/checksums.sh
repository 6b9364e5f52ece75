#!/bin/sh
# Compares colli-bench --checksum in other builds with the default build's. A NAME is a toolchain
# or one of the flavours below; without any, all are compared.
set -eu
. cmake/dev/common.sh

flavours="gcc-O0 gcc-O3 clang-O0 clang-O3 scalar avx2 lean amalgamation dll"
lean_modules="bounds slide town" # whose scenes need nothing that a lean build leaves out

# -march=native offers the compiler fused multiply-adds, which it must not take.
build_flavour() {
    case $1 in clang-*) need clang=clang ;; esac
    case $1 in
    *-O0) set -- "$1" -DCMAKE_C_COMPILER="${1%-*}" -DCMAKE_C_FLAGS_RELEASE=-O0 ;;
    *-O3) set -- "$1" -DCMAKE_C_COMPILER="${1%-*}" -DCMAKE_C_FLAGS_RELEASE="-O3 -march=native" ;;
    avx2) set -- "$1" -DCOLLI_AVX2=ON ;;
    lean) set -- "$1" -DCOLLI_LEAN=ON ;;
    scalar) set -- "$1" -DCOLLI_SIMD=OFF ;;
    esac
    dir=build/$1
    shift
    build "$dir" colli-bench "$@"
}

# relink NAME COMPILER FROM LINKER-ARGS...: the benchmark that is built in FROM, on another colli.
relink() {
    mkdir -p "build/$1/bin"
    program=build/$1/bin/colli-bench compiler=$2 objects=$3/bench/CMakeFiles
    shift 3
    # shellcheck disable=SC2046 # a list of names
    $compiler -o "$program" $(find "$objects"/colli-bench.dir "$objects"/bench_scenes.dir \
        -name '*.o' -o -name '*.obj') "$@" -lm
}

# Prints the checksums of one build.
checksums_of() {
    case $1 in
    amalgamation)
        script amalgamate build/amalgamation >&2
        relink "$1" cc build -O2 -march=native build/amalgamation/colli.c
        build/amalgamation/bin/colli-bench --checksum
        ;;
    dll)
        cross mingw "colli-bench colli_shared" >&2
        relink "$1" x86_64-w64-mingw32-gcc build/mingw build/mingw/libcolli.dll.a
        cp build/mingw/bin/libcolli.dll build/dll/bin
        emulate mingw build/dll/bin/colli-bench.exe --checksum
        ;;
    clang-cl)
        cross mingw colli-bench >&2
        cross clang-cl >&2
        # MinGW has another name for Microsoft's stack probe, and no mark that floats are in use.
        relink "$1" x86_64-w64-mingw32-gcc build/mingw build/clang-cl/colli.lib \
            -Wl,--defsym,__chkstk=___chkstk_ms,--defsym,_fltused=0
        emulate mingw build/clang-cl/bin/colli-bench.exe --checksum
        ;;
    lean)
        build_flavour "$1" >&2
        for module in $lean_modules; do
            build/lean/bin/colli-bench --checksum --filter "$module" | grep " $module$"
        done
        ;;
    gcc-O[03] | clang-O[03] | scalar | avx2)
        build_flavour "$1" >&2
        "build/$1/bin/colli-bench" --checksum
        ;;
    *)
        cross "$1" colli-bench >&2
        run_bench "$1" --checksum
        ;;
    esac
}

# x87 keeps more bits than a float has, and the programs for macOS are only built.
# shellcheck disable=SC2046,SC2086 # lists of names
[ $# -gt 0 ] || set -- $flavours $(toolchains | grep -vx -e i586 -e tcc-i386 -e macos)
build build colli-bench
build/bin/colli-bench --checksum >build/checksum.txt
different=
for name; do
    checksums_of "$name" >build/checksum-other.txt
    echo "$name: $(tail -n 1 build/checksum-other.txt | tr -d '\r')"
    compared=.
    [ "$name" != lean ] || compared=" ($(echo "$lean_modules" | tr ' ' '|'))$"
    grep -E "$compared" build/checksum.txt | diff --strip-trailing-cr - build/checksum-other.txt ||
        different="$different $name"
done
[ -z "$different" ] || fail "these differ from the default build:$different"
echo "All give $(tail -n 1 build/checksum.txt), as the default build does."
