#!/bin/sh
# from_source NAME: builds what Debian ships for a target only as source, in build/sources/NAME.
set -eu
. cmake/dev/common.sh

dir=$PWD/build/sources/$1
[ ! -f "$dir/built" ] || exit 0

# unpack PACKAGE: into $dir/source. apt gets lists of its own, so the system's stay as they are.
unpack() {
    echo "dev: building $1 from Debian's source package" >&2
    need make=make xz=xz-utils
    rm -rf "$dir"
    mkdir -p "$dir/lists/partial" "$dir/source"
    cd "$dir"
    # shellcheck disable=SC2016 # apt's own variables
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' |
        sort -u >sources.list
    set -- "$1" -qq -o Dir::Etc::SourceList="$dir/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$dir/lists" -o Dir::Cache="$dir"
    package=$1
    shift
    apt-get "$@" update >&2
    apt-get "$@" source --download-only "$package" >&2 || fail "could not fetch the source of $package"
    tar -x -f "$package"_*.orig.tar.?z -C source --strip-components 1
    cd source
}

case $1 in
musl-sh4)
    unpack musl
    ./configure --target=sh4-linux-gnu --prefix="$dir" --disable-shared --enable-wrapper=gcc \
        CFLAGS="-O0 -w" >/dev/null
    make -s -j "$jobs" install >/dev/null
    ;;
cmocka-mingw)
    unpack cmocka
    cmake -S . -B ../build -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_FLAGS=-w \
        -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_INSTALL_PREFIX="$dir" \
        -DCMAKE_SHARED_LINKER_FLAGS=-static-libgcc -DWITH_EXAMPLES=OFF >/dev/null
    cmake --build ../build -j "$jobs" --target install >/dev/null
    ;;
*) fail "nothing is named $1" ;;
esac
touch "$dir/built"
