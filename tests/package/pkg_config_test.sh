#!/bin/sh
# Programs with their own vector types build through pkg-config, from a moved install.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

install_and_move
PKG_CONFIG_PATH=$(dirname "$(find "$work/prefix" -name colli.pc)")
LD_LIBRARY_PATH=$PKG_CONFIG_PATH/..
export PKG_CONFIG_PATH LD_LIBRARY_PATH
pkg-config --atleast-version=1.0 colli
cp "$SOURCE"/tests/package/consumer/* .

# try COMPILER ARGS...: with the shared library, and then in a static program.
# shellcheck disable=SC2046 # lists of flags
try() {
    strictly "$@" -c -o program.o $(pkg-config --cflags colli)
    "$1" -o program program.o $(pkg-config --libs colli)
    is_linked shared program
    ./program
    "$1" -static -o program program.o $(pkg-config --static --libs colli)
    is_linked static program
    ./program
}

try "$CC" -std=c99 plain.c
try "$CC" -std=c99 -O2 -ffast-math plain.c
try "$CC" -std=c11 -DCOLLI_CHECK_ARGUMENTS cglm.c
try "$CC" -std=c11 -DCOLLI_VEC3_TYPE=vec3s cglm.c
try "$CXX" -std=c++11 -DCOLLI_CHECK_ARGUMENTS glm.cpp
