#!/bin/sh
# Each public header compiles alone, as C99 and as C++11, and colli.h includes them all.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

for header in "$SOURCE"/include/colli/*.h; do
    name=${header##*/}
    [ "$name" != checked_calls.h ] || continue
    printf '#include <colli/%s>\n#include <colli/%s>\n' "$name" "$name" >"${name%.h}.c"
    [ "$name" = colli.h ] || grep -qF "#include \"$name\"" "$SOURCE/include/colli/colli.h" ||
        fail "colli.h does not include $name"
done
for driver in "$CC" $(command -v clang || true); do
    strictly "$driver" -fsyntax-only -I"$SOURCE/include" -std=c99 -Wundef -Wcast-qual \
        -Wdouble-promotion -Wstrict-prototypes ./*.c
    strictly "$driver" -fsyntax-only -I"$SOURCE/include" -std=c++11 -Wundef -Wcast-qual \
        -Wdouble-promotion -Wold-style-cast -x c++ ./*.c
done
