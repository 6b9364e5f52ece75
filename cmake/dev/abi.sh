#!/bin/sh
# Fails if the shared library, or a constant in the headers, no longer matches tests/abi.
# Additions pass. "write" rewrites the baseline; "prove" tests the check on changed copies.
set -eu
. cmake/dev/common.sh
need abidw=abigail-tools gcc=gcc

dir=build/abi

# Constants leave no trace in the library, so a program prints them.
print_constants() {
    {
        printf '#include <colli/colli.h>\n#include <stdio.h>\nint main(void) {\n'
        sed -En 's/^(#define |    |enum \{ )(COLLI_[A-Z0-9_]+) +(= |[-(0-9]).*/\2/p' include/colli/*.h |
            grep -v '^COLLI_VERSION' | LC_ALL=C sort | sed 's/.*/printf("& %.17g\\n", (double)&);/'
        echo '}'
    } | cc -Iinclude -x c -o $dir/constants -
    $dir/constants
}

describe() {
    build $dir colli_shared -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_COMPILER=gcc -DCOLLI_PROGRAMS=OFF \
        >&2
    abidw --suppressions tests/abi/private-types.txt --exported-interfaces-only --no-corpus-path \
        --no-comp-dir-path --short-locs --no-show-locs --no-elf-needed --no-parameter-names \
        --type-id-style hash --out-file $dir/colli.abi $dir/libcolli.so
    print_constants >$dir/constants.txt
}

check() {
    describe
    for release in 1.0.0 1.1.0; do
        abidiff --no-added-syms --suppressions tests/abi/grown-since-$release.txt \
            tests/abi/$release.abi $dir/colli.abi || fail "the ABI has changed since $release"
    done
    abidiff --no-added-syms tests/abi/colli.abi $dir/colli.abi || fail "the ABI has changed"
    if grep -vxFf $dir/constants.txt tests/abi/constants.txt; then
        fail "the ABI has changed: the constants above are gone or differ"
    fi
    echo "The ABI matches its baseline."
}

# expect VERDICT FILE SED-SCRIPT: runs the check on a copy of the sources with one change.
expect() {
    sed "$3" "$2" >"$copy/$2"
    ! cmp -s "$2" "$copy/$2" || fail "$3 changes nothing in $2"
    (cd "$copy" && sh cmake/dev/abi.sh) >"$copy/log" 2>&1 || true
    grep -q "$1" "$copy/log" || fail "after $3, expected \"$1\" but got: $(cat "$copy/log")"
    echo "$2, $3: $1"
    cp "$2" "$copy/$2"
}

prove() {
    copy=$(mktemp -d)
    trap 'rm -rf "$copy"' EXIT
    cp -R CMakeLists.txt LICENSE cmake include src "$copy"
    mkdir "$copy/tests"
    cp -R tests/abi "$copy/tests"
    expect "ABI has changed" include/colli/math.h 's/uint32_t reserved\[5\]/uint32_t reserved[7]/'
    expect "ABI has changed" include/colli/base.h 's/COLLI_ERROR_IN_USE = -19/COLLI_ERROR_IN_USE = -99/'
    expect "ABI matches" src/grid/cells.h 's/^struct colli_grid {/& int private_field;/'
}

case ${1:-} in
"") check ;;
write) describe && cp $dir/colli.abi $dir/constants.txt tests/abi ;;
prove) prove ;;
*) fail "abi takes write, prove or nothing" ;;
esac
