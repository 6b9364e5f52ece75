#!/bin/sh
# Draws the tutorial's pictures by playing its game: sh docs/images/tutorial.sh [BUILD-FOLDER]
set -eu
build=${1:-build}
cmake --build "$build" --target tutorial
"$build/bin/tutorial" "$(dirname "$0")"
