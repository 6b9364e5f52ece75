#!/bin/sh
# Joins the library into DIR/colli.h and DIR/colli.c.
set -eu
out=${1:-build/amalgamation}
mkdir -p "$out"

preamble() {
    echo "/* colli in two files, written by ./dev amalgamate. Edit the sources, not this."
    echo
    cat LICENSE
    echo "*/"
}

{
    preamble
    awk -f cmake/dev/amalgamate.awk include/colli/colli.h
} >"$out/colli.h"

{
    preamble
    cat <<END

/* No build system passes -ffp-contract=off here, and fused multiply-adds round differently. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__) && !defined(__TINYC__)
#pragma GCC optimize("fp-contract=off")
#endif

#define COLLI_EXPORT_INLINE 1
#include "colli.h"
END
    find src -name '*.c' ! -path 'src/tool/*' | LC_ALL=C sort | xargs awk -f cmake/dev/amalgamate.awk
} >"$out/colli.c"
echo "Wrote $out/colli.h and $out/colli.c"
