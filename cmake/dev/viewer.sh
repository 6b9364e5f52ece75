#!/bin/sh
# viewer [LEVEL]: lints and type-checks the viewer's page, and tests it in headless Chromium.
# The long walk that it times is on LEVEL, or on the built-in one.
set -eu
. cmake/dev/common.sh

need node=nodejs npm=npm chromium=chromium libassimp-dev
build build colli_tool
tools=tests/viewer/node_modules
if ! cmp -s tests/viewer/package-lock.json $tools/.installed; then
    echo "dev: installing the npm packages of tests/viewer" >&2
    (cd tests/viewer && npm ci --silent --no-audit --no-fund --ignore-scripts)
    cp tests/viewer/package-lock.json $tools/.installed
fi
$tools/.bin/eslint --config tests/viewer/eslint.config.js src/tool/viewer tests/viewer/*.js
$tools/.bin/tsc --project src/tool/viewer/jsconfig.json
level=@demo
[ $# -eq 0 ] || level=$(realpath "$1")
LEVEL=$level node --test --test-reporter=spec tests/viewer/page_test.js
