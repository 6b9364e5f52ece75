#!/bin/sh
# Fails if object files call each other in a cycle, which includes cannot show: one header may
# declare the functions of many files. Takes the folder that holds the objects.
set -eu
cd "$1"

# A line of nm is "FILE: SYMBOL TYPE ...". This makes "USER USED" for each symbol that FILE lacks.
calls=$(find . -name '*.o' -exec nm -APg {} + | tr -d : | awk '
    $3 == "U" { user[++uses] = $1; symbol[uses] = $2; next }
    { home[$2] = $1 }
    END {
        for (i = 1; i <= uses; i++) if (symbol[i] in home) print user[i], home[symbol[i]]
        if (!uses) print "No objects were found." >"/dev/stderr"
        exit !uses
    }')
echo "$calls" | sort -u | tsort >/dev/null
echo "The calls go one way."
