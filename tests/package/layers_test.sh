#!/bin/sh
# The check of the layers notices each kind of fault.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

copy_tree() {
    rm -rf tree
    mkdir tree tree/bench tree/examples
    cp -R "$SOURCE/include" "$SOURCE/src" tree
}

# spoil FILE INCLUDE COMPLAINT
spoil() {
    copy_tree
    echo "#include $2" >>"tree/$1"
    refuses "$3" sh "$SOURCE/.ci/layers.sh" tree
}

spoil src/math/vec.c '"world/world.h"' "math may not include world"
spoil src/math/vec.c '<colli/grid.h>' "math may not include grid"
spoil include/colli/bounds.h '"slide.h"' "bounds may not include slide"
spoil src/base/base.h '"math/vec.h"' "loop"
spoil src/shape/solid.h '"shape/kinds.h"' "loop"
spoil src/world/index.h '"world/history.h"' "loop"
spoil src/slide/mover.h '"walk/walker.h"' "slide may not include walk"
spoil examples/new.c '"../src/math/vec.h"' "only the public headers"

copy_tree
yes 'f_less(a, b);' | head -n 151 >tree/src/math/new.c
refuses "uses of f_less" sh "$SOURCE/.ci/layers.sh" tree

copy_tree
for name in a b c d e f g h i j; do echo WITH_RAYS >"tree/src/math/$name.c"; done
refuses "read the lean options" sh "$SOURCE/.ci/layers.sh" tree

# compile_call FROM TO: makes an object in which one function calls another.
compile_call() {
    echo "void $2(void); void $1(void) { $2(); }" | "$CC" -x c -c -o "objects/$1.o" -
}

mkdir objects
refuses "No objects" sh "$SOURCE/.ci/calls.sh" objects
compile_call first second
compile_call second third
sh "$SOURCE/.ci/calls.sh" objects
compile_call third first
refuses "loop" sh "$SOURCE/.ci/calls.sh" objects
