#!/bin/sh
# A Meson project built with fast math takes the library from a git URL, with exact floats.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

make_repository
cp -R "$SOURCE/tests/package/consumer" .
mkdir consumer/subprojects
printf '[wrap-git]\nurl = file://%s/colli\nrevision = head\n' "$work" >consumer/subprojects/colli.wrap
meson setup out consumer -Dbuildtype=debug -Dc_args=-ffast-math
meson compile -C out
out/plain
