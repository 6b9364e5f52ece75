#!/bin/sh
# playground [ARGS]: builds examples/playground and runs it.
set -eu
. cmake/dev/common.sh

need_for_command
need libsdl2-dev libgl-dev
build build playground
build/bin/playground "$@"
