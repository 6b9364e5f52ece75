#!/bin/sh
# Prints a LuaJIT module for the colli whose headers are in INCLUDE-DIR/colli:
#     sh declare.sh "$(pkg-config --variable=includedir colli)" >colli.lua
set -eu
header=${1:?name the folder that holds colli/colli.h}/colli/colli.h

# LuaJIT knows the fixed-width types, and skips the bodies of inline functions.
source=$("${CC:-cc}" -E -dD -DCOLLI_EXPORT_INLINE "$header")
own=$(printf '%s\n' "$source" | awk '
    /^# [0-9]+ "/ { inside = /\/colli\/[a-z_]+\.h"/; next }
    inside && NF { sub(/ +$/, ""); print }')

# It has no preprocessor, so a C program prints the values of the macros.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
{
    printf '#include <stdio.h>\nint main(void) {\n'
    printf '%s\n' "$own" |
        sed -En 's/^#define COLLI_([A-Z0-9_]+) [-(0-9].*/printf("    \1 = %.17g,\\n", (double)COLLI_\1);/p'
    echo '}'
} | "${CC:-cc}" -include "$header" -x c -o "$work/constants" -

cat <<END
-- colli for LuaJIT, written by declare.sh. Names lose their prefix: colli.world_create, colli.HIT,
-- and the types, such as colli.collider, which make a zeroed struct when they are called.
local ffi = require("ffi")

ffi.cdef([[
$(printf '%s\n' "$own" | grep -v '^#')
]])

local library = ffi.load("colli")
local colli = {
$("$work/constants")
$(printf '%s\n' "$own" | sed -En 's/^\} colli_([a-z0-9_]+);/    \1 = ffi.typeof("colli_\1"),/p')
}

return setmetatable(colli, {
    __index = function(_, name)
        colli[name] = library[(name:match("^%u") and "COLLI_" or "colli_") .. name]
        return colli[name]
    end,
})
END
