#!/bin/sh
# fuzz [SECONDS] [NAME]: runs tests/fuzz/NAME_fuzz.c, or all of them, under libFuzzer.
# Each starts from the committed files that the "Seeds:" line in its opening comment names, and
# keeps what it learns in build/fuzz/corpus. An input that fails is saved in build/fuzz.
set -eu
. cmake/dev/common.sh

seconds=${1:-10}
case $seconds in 0* | *[!0-9]*) fail "$seconds is not a whole number of seconds above zero" ;; esac
names=$(find tests/fuzz -name "${2:-*}_fuzz.c" | sed 's|.*/||; s|\.c$||' | sort)
[ -n "$names" ] || fail "there is no tests/fuzz/${2:-*}_fuzz.c"

need_for_command
need clang=clang libclang-rt-dev llvm libcmocka-dev
build build/fuzz "$names" -DCMAKE_C_COMPILER=clang -DCOLLI_SHARED=OFF -DCOLLI_FUZZ=ON \
    -DCMAKE_C_FLAGS_RELEASE="-O1 -g -fsanitize=fuzzer-no-link,$sanitizers -fno-sanitize-recover=all"
for name in $names; do
    corpus=build/fuzz/corpus/$name log=build/fuzz/$name.log
    mkdir -p "$corpus"
    seeds=$(sed -n 's|\*/||; s/^.*Seeds: //p' "tests/fuzz/$name.c")
    for seed in $seeds; do cp "$seed" "$corpus"; done
    "build/fuzz/tests/fuzz/$name" -max_total_time="$seconds" -timeout=30 -len_control=0 -close_fd_mask=3 \
        -artifact_prefix="build/fuzz/$name-" "$corpus" 2>"$log" || {
        tail -n 60 "$log"
        fail "$name found a fault"
    }
    echo "$name: $(grep DONE "$log")"
done
