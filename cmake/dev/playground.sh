#!/bin/sh
# playground [ARGS]: builds examples/playground and runs it.
set -eu
. cmake/dev/common.sh

need libsdl2-dev libgl-dev libassimp-dev
build build playground
build/bin/playground "$@"
