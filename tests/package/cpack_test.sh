#!/bin/sh
# The package, unpacked elsewhere, builds the first example and fits a model.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

cpack --config "$BUILD/CPackConfig.cmake" -B "$work/packed"
mkdir prefix
tar -xzf packed/colli-*.tar.gz -C prefix --strip-components=1
PKG_CONFIG_PATH=$(dirname "$(find "$work/prefix" -name colli.pc)")
export PKG_CONFIG_PATH

cp "$SOURCE/examples/hello.c" .
# shellcheck disable=SC2046 # a list of flags
"$CC" hello.c -o hello $(pkg-config --cflags --libs colli)
LD_LIBRARY_PATH=$PKG_CONFIG_PATH/.. ./hello
prefix/bin/colli-bench --version
[ -f prefix/share/man/man1/colli-bench.1 ] || fail "no man page"

# Where assimp is missing, the command is not built.
[ -x "$BUILD/bin/colli" ] || exit 0
printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n' >model.obj
prefix/bin/colli fit model.obj --boxes 1 -o boxes.obj
[ "$(grep -c '^v ' boxes.obj)" -eq 8 ] || fail "one box does not have eight vertices"
