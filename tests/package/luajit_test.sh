#!/bin/sh
# LuaJIT runs its example against a moved install, and reaches all that the library exports.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

install_and_move
PKG_CONFIG_PATH=$(dirname "$(find "$work/prefix" -name colli.pc)")
LD_LIBRARY_PATH=$PKG_CONFIG_PATH/..
export PKG_CONFIG_PATH LD_LIBRARY_PATH
cp "$SOURCE"/examples/luajit/* "$SOURCE/tests/package/every_name.lua" .
sh declare.sh "$(pkg-config --variable=includedir colli)" >colli.lua
luacheck --quiet --std luajit --max-line-length 120 walk.lua every_name.lua colli.lua
luajit walk.lua

# What C makes of each struct and constant, for LuaJIT to agree with.
truncate -s 0 prefix/include/colli/check*.h
{
    printf '#include <colli/colli.h>\n#include <stdio.h>\nint main(void) {\n'
    sed -En -e 's/^\} colli_([a-z0-9_]+);/printf("size \1 %zu\\n", sizeof(colli_\1));/p' \
        -e 's/^(#define |    )COLLI_([A-Z0-9_]+) +(= |[-(0-9]).*/printf("value \2 %.9g\\n", (double)COLLI_\2);/p' \
        prefix/include/colli/*.h
    echo '}'
} | "$CC" -Iprefix/include -x c -o facts -
{
    ./facts
    nm -D --defined-only "$LD_LIBRARY_PATH/libcolli.so" | sed -En 's/.* T colli_([a-z0-9_]+).*/function \1/p'
} | luajit every_name.lua
