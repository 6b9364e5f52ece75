#!/bin/sh
# viewer [LEVEL]: lints and type-checks the viewer's page, and tests it in Chromium and Firefox.
# The long walk that it times is on LEVEL, or on the built-in one.
set -eu
. cmake/dev/common.sh
. cmake/dev/node.sh

need_for_command
need chromium=chromium firefox-esr=firefox-esr xvfb xauth libgl1-mesa-dri libgl1 libegl1
build build colli_tool
need_npm_packages tests/viewer
"$node_tools/eslint" --config tests/viewer/eslint.config.js src/tool/viewer tests/viewer/*.js
"$node_tools/tsc" --project src/tool/viewer/jsconfig.json
level=@demo
[ $# -eq 0 ] || level=$(realpath "$1")
export LEVEL="$level"
test_in_browsers tests/viewer/*_test.js
