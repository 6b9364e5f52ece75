#!/bin/sh
# colli_bake() in a user's project: from a moved install, and when cross-compiling.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"
if [ ! -x "$BUILD/bin/colli" ]; then
    echo "The colli command is not built, so nothing was baked"
    exit
fi

install_and_move
mkdir 'my game'
cp "$SOURCE/examples/scenes/map_level.c" "$SOURCE/examples/scenes/vault.map" 'my game'
cat >'my game/CMakeLists.txt' <<'END'
cmake_minimum_required(VERSION 3.16)
project(game C)
find_package(colli REQUIRED)
add_executable(game map_level.c)
target_link_libraries(game PRIVATE colli::static)
colli_bake(game vault.map OUTPUT levels/vault_map.h OPTIONS --scene --exclude *game*)
END
cmake -S 'my game' -B native -DCMAKE_PREFIX_PATH="$work/prefix"
cmake --build native
native/game | grep 'on carpet'
sed -i s/carpet/marble/ 'my game/vault.map'
cmake --build native
native/game | grep 'on marble'

# Only the baking is run, so a big-endian CPU need only be claimed.
cat >big.cmake <<'END'
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_PROJECT_INCLUDE ${CMAKE_CURRENT_LIST_DIR}/order.cmake)
END
echo 'set(CMAKE_C_BYTE_ORDER BIG_ENDIAN)' >order.cmake
PATH=$work/prefix/bin:$PATH cmake -S 'my game' -B cross -DCMAKE_TOOLCHAIN_FILE="$work/big.cmake" \
    -DCMAKE_PREFIX_PATH="$work/prefix"
cmake --build cross
grep -q '0x4c, 0x4c, 0x43, 0xc0' cross/levels/vault_map.h || fail "the level is not big-endian"
