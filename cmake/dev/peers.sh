#!/bin/sh
# Builds colli and each peer that can be had, and runs the comparison.
set -eu
. cmake/dev/common.sh
need_for_command
need libbullet-dev
case $(uname -m) in x86_64 | aarch64) need libembree-dev ;; esac

jolt=${JOLT_PREFIX:-${CONDA_PREFIX:-}}
root=$PWD dir=$PWD/build/peers
# Paths are the caller's, and ./dev has left their directory.
cd "${DEV_CALLER:-.}"
[ ! -d "$jolt" ] || jolt=$(cd "$jolt" && pwd)
(cd "$root" && build build/peers peers -DCOLLI_PEERS=ON -DCOLLI_TESTS=OFF -DJOLT_PREFIX="$jolt" >&2)

for name in jolt embree bullet colli; do
    if grep -qx $name "$dir/modules.txt"; then
        set -- --with "$dir/subject/$name.so" "$@"
    elif [ $name = jolt ]; then
        echo "dev: going on without Jolt. On x86-64, install it with" \
            "'micromamba create -p DIR -c conda-forge jolt-physics=5.5' and set JOLT_PREFIX=DIR" >&2
    else
        echo "dev: going on without $name, which was not found" >&2
    fi
done
exec "$dir/bin/colli-peers" "$@"
