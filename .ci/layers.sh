#!/bin/sh
# Fails if an include points down the table of layers or closes a cycle, if a program includes one
# of the library's private headers, or if f_less, the lean options or the shortcuts spread.
# Takes the root of a tree to check; default this one.
set -eu
cd "${1:-.}"

layers="base math
bounds shape geometry ccd
corners boxset fit grid
mesh brush voxels heightfield
bake
slide
walk
world character scene
debug record"

# Prints "USER USED FILE:LINE" for each include of one module by another.
edges() {
    grep -rn '^ *# *include' include/colli src --include='*.[ch]' --exclude=colli.h --exclude='check*.h' \
        --exclude-dir=tool |
        sed -En -e 's|^(include/colli/([a-z_]+)\.h:[0-9]+):.*"([a-z_]+)\.h".*|\2 \3 \1|p' \
            -e 's|^([a-z/]*/([a-z_]+)/[^/:]*:[0-9]+):.*<colli/([a-z_]+)\.h>.*|\2 \3 \1|p' \
            -e 's|^(src/([a-z_]+)/[^:]*:[0-9]+):.*"(\.\./)?([a-z_]+)/.*|\2 \4 \1|p'
}

edges | LAYERS=$layers awk '
    BEGIN {
        for (row = split(ENVIRON["LAYERS"], rows, "\n"); row; row--)
            for (i = split(rows[row], names, " "); i; i--) layer[names[i]] = row
    }
    !($1 in layer && $2 in layer) { print $3 ": " $1 " or " $2 " is in no layer"; bad = 1; next }
    layer[$2] > layer[$1] { print $3 ": " $1 " may not include " $2; bad = 1 }
    END { exit bad || !NR }'
edges | cut -d ' ' -f 1,2 | tsort >/dev/null

# Nor may a module's files include each other round a loop; x.c and x.h count as one.
grep -r '^ *# *include' src --include='*.[ch]' --exclude-dir=tool |
    sed -En 's|^src/(([a-z_]+)/[a-z0-9_]+)\.[ch]:.*"(\2/)?([a-z0-9_]+)\.h".*|\1 \2/\4|p' |
    tsort >/dev/null

private="(\.\./|src/)*($(echo "$layers" | xargs | tr ' ' '|'))/"
if grep -rnE "^ *# *include *[\"<]$private" src/tool bench examples; then
    echo "Programs may include only the public headers."
    exit 1
fi

# at_most LIMIT WHAT GREP-ARGS...: complains if grep prints more lines than that for the sources.
at_most() {
    limit=$1 what=$2
    shift 2
    count=$(grep -rw --include='*.[ch]' "$@" src | wc -l)
    [ "$count" -gt "$limit" ] || return 0
    echo "There are $count $what, and at most $limit are allowed."
    spread=true
}
spread=false
at_most 150 "uses of f_less" -o f_less
at_most 10 "files that read the lean options" -lE 'WITH_[A-Z_]+|COLLI_NO_[A-Z_]+|COLLI_LEAN'
at_most 6 "files that know of the shortcuts that a build for size leaves out" -l TAKES_SHORTCUTS
if $spread; then exit 1; fi
echo "The layers hold."
