#!/bin/sh
# The check of the layers notices each kind of fault.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

# spoil FILE INCLUDE COMPLAINT
spoil() {
    rm -rf tree
    mkdir tree tree/bench tree/examples
    cp -R "$SOURCE/include" "$SOURCE/src" tree
    echo "#include $2" >>"tree/$1"
    refuses "$3" sh "$SOURCE/.ci/layers.sh" tree
}

spoil src/math/vec.c '"world/world.h"' "math may not include world"
spoil src/math/vec.c '<colli/grid.h>' "math may not include grid"
spoil include/colli/bounds.h '"slide.h"' "bounds may not include slide"
spoil src/base/base.h '"math/vec.h"' "loop"
spoil src/shape/solid.h '"shape/kinds.h"' "loop"
spoil examples/new.c '"../src/math/vec.h"' "only the public headers"
