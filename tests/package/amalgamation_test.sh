#!/bin/sh
# The two joined files are all that a program needs, and compile without a warning.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

"$SOURCE/dev" amalgamate "$work/joined"
# A local name may be that of a type in another file.
strictly "$CC" -std=c99 -Wno-shadow -c joined/colli.c
strictly "$CC" -std=c99 -Wno-shadow -fsyntax-only -DCOLLI_NO_SIMD -DCOLLI_SOFT_FLOAT joined/colli.c
strictly "$CXX" -std=c++11 -fsyntax-only -x c++ joined/colli.h
refuses "need exact floats" "$CC" -ffast-math -fsyntax-only joined/colli.c

sed 's|<colli/colli.h>|"joined/colli.h"|' "$SOURCE/tests/package/consumer/plain.c" >plain.c
strictly "$CC" -std=c99 -o plain plain.c colli.o -lm
./plain
