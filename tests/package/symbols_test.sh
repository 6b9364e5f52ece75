#!/bin/sh
# The library exports its headers' functions and no more, has no globals, and needs little of libc.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

cat "$SOURCE"/include/colli/*.h | tr '\n' ' ' | grep -oE 'COLLI_(API|INLINE) [a-z][a-z0-9_ *]*\(' |
    sed 's/.*[ *]\(.*\)(/\1@@COLLI_1./' | sort >declared
nm -D --defined-only "$BUILD/libcolli.so" | awk '$2 != "A" { print $3 }' | sed 's/[0-9]*$//' |
    sort | diff declared - || fail "the exports differ from the headers"
readelf -d "$BUILD/libcolli.so" | grep -q 'SONAME.*\[libcolli\.so\.1\]' || fail "wrong SONAME"

nm -g --defined-only "$BUILD/libcolli.a" | awk 'NF == 3 && $3 !~ /^colli_/' >unprefixed
[ ! -s unprefixed ] || fail "names without the prefix: $(cat unprefixed)"

size -A "$BUILD/libcolli.a" | awk '$1 ~ /^\.(data|bss)/ && $1 !~ /\.rel\.ro/ && $2' >globals
[ ! -s globals ] || fail "writable globals: $(cat globals)"

nm -D --undefined-only "$BUILD/libcolli.so" | awk '$1 == "U" { sub(/@.*/, "", $2); print $2 }' |
    grep -vxE 'malloc|free|sqrtf?|(__)?mem(cpy|move|set|cmp)(_chk)?|bcmp|__stack_chk_fail' \
        >imports || true
[ ! -s imports ] || fail "the library calls $(cat imports)"
