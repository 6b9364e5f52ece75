#!/bin/sh
# Draws peers.svg with gnuplot: ./dev peers --tsv LEVEL... | sh docs/images/peers.sh
set -eu
points=$(mktemp)
trap 'rm -f "$points"' EXIT

# One point for each row of a peer: its lane in the chart, and its time over colli's in that row.
awk -F '\t' '
    BEGIN {
        split("step jolt,step bullet,sweep jolt,sweep bullet,ray embree,ray jolt,ray bullet," \
              "build embree,build jolt,build bullet", names, ",")
        for (i in names) lane[names[i]] = i
    }
    function point(job, library, time) {
        if (library == "colli") ours = time
        else print lane[job " " library], time / ours, (++count * 0.618 % 1 - 0.5) * 0.5
    }
    NF == 3 && $1 != "library" { point("build", $1, $2) }
    NF == 10 && $1 ~ /^(ray|sphere|capsule|box)$/ { point($1 == "ray" ? "ray" : "sweep", $3, $10) }
    NF == 16 && $1 != "shape" { point("step", $3, $15) }
' >"$points"

gnuplot <<END
set terminal svg size 760,400 font "sans-serif,13" background "white"
set output "$(dirname "$0")/peers.svg"
set logscale x 2
set xrange [0.5:256]
set yrange [10.6:0.4]
set xlabel "time as a multiple of colli's, one point for each level, shape and kind of move"
set xtics nomirror format "%g×"
set ytics nomirror scale 0 ("step: Jolt" 1, "Bullet" 2, "sweep: Jolt" 3, "Bullet" 4, \
    "ray: Embree" 5, "Jolt" 6, "Bullet" 7, "build: Embree" 8, "Jolt" 9, "Bullet" 10)
set grid xtics linecolor "gray80" dashtype solid
set border 1
set key bottom right
set arrow from 1, graph 0 to 1, graph 1 nohead
do for [y in "2.5 4.5 7.5"] { set arrow from graph 0, first y to graph 1, first y nohead lc "gray60" }
plot "$points" using (\$2 >= 1 ? \$2 : NaN):(\$1 + \$3) pt 7 ps 0.4 lc "#1f6fb2" title "colli is faster", \
    "" using (\$2 < 1 ? \$2 : NaN):(\$1 + \$3) pt 7 ps 0.4 lc "#d9480f" title "colli is slower"
END
