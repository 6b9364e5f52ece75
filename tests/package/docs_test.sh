#!/bin/sh
# Every block of C in the README and the manual compiles, and the README's first is hello.c.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

for page in "$SOURCE/README.md" "$SOURCE"/docs/*.md; do
    awk -v stem="$(basename "$page" .md)" '
        /^ *```/ { file = $1 == "```c" ? stem "-" ++count ".c" : ""; next }
        file { print >file }' "$page"
done
diff "$SOURCE/examples/hello.c" README-1.c || fail "the README's program is not examples/hello.c"
for block in ./*.c; do
    "$CC" -std=c99 -Wall -Wextra -Wpedantic -Werror -I"$SOURCE/include" -c "$block" -o block.o
    if nm block.o | grep -q ' T main$'; then "$CC" block.o "$BUILD/libcolli.a" -lm; fi
done
