#!/bin/sh
# C and C++ programs build through find_package, from a moved install.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

install_and_move
build_consumer -DCMAKE_PREFIX_PATH="$work/prefix"
