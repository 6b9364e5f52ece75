#!/bin/sh
# Writes include/colli/checked_calls.h, or the file named, from the other headers: two macros for
# each function that takes a vector. Run it from the root after adding or changing such a function.
set -eu

calls=$(cat include/colli/*.h | tr -s '\n ' '  ' | grep -o 'COLLI_API [a-z][a-z0-9_ *]*([^;]*);' |
    grep -E 'colli_vec3_(in|out) ' | sed 's/^[^(]*[ *]\([a-z0-9_]*\)( */\1, /; s/);$//' |
    LC_ALL=C sort | awk -F ', ' '{
        types = names = assertions = ""
        for (i = 2; i <= NF; i++) {
            if (sub(/\[.*/, "", $i)) sub(/[a-z0-9_]+$/, "*&", $i)
            match($i, /[a-z0-9_]+$/)
            type = substr($i, 1, RSTART - 1)
            name = substr($i, RSTART)
            sub(/ $/, "", type)
            if (sub(/^colli_vec3_(in|out)$/, "colli_three_floats", type))
                assertions = assertions (assertions ? " + " : "") "COLLI_VECTOR(" name ")"
            types = types (i > 2 ? ", " : "") type
            names = names name ", "
        }
        print "\n#define " $1 "(...) COLLI_CHECKED(" $1 ", (" types "), __VA_ARGS__)"
        print "#define " $1 "_vectors(" names "next, ...) next, (" assertions ")"
    }')

cat >"${1:-include/colli/checked_calls.h}" <<END
/* A part of checks.h, written by cmake/dev/checked_calls.sh. Do not edit it. */
/** @cond */
/* clang-format off */
$calls
/** @endcond */
END
