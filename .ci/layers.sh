#!/bin/sh
# Fails if an include points down the table of layers or closes a cycle, or if a program includes
# one of the library's private headers. Takes the root of a tree to check; default this one.
set -eu
cd "${1:-.}"

layers="base math
bounds shape geometry ccd
corners boxset fit grid
mesh brush voxels heightfield
bake
slide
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

# Nor may the files of these modules include each other round a loop; x.c and x.h count as one.
for module in fit grid mesh record shape; do
    grep -r '^ *# *include' "src/$module" |
        sed -En "s|^src/($module/[a-z_]+)\.[ch]:.*\"($module/)?([a-z_]+)\.h\".*|\1 $module/\3|p"
done | tsort >/dev/null

private="(\.\./|src/)*($(echo "$layers" | xargs | tr ' ' '|'))/"
if grep -rnE "^ *# *include *[\"<]$private" src/tool bench examples; then
    echo "Programs may include only the public headers."
    exit 1
fi
echo "The layers hold."
