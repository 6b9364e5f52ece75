# shellcheck shell=sh
# Functions for ./dev, its longer commands beside this file, and .ci/run. All run from the root.

jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
# shellcheck disable=SC2034 # for the scripts that read this one
sanitizers=address,undefined,float-cast-overflow

fail() {
    echo "dev: $*" >&2
    exit 1
}

script() {
    script_name=$1
    shift
    sh "cmake/dev/$script_name.sh" "$@"
}

# need PACKAGE...: installs what is missing. COMMAND=PACKAGE is met by a command from anywhere.
need() {
    missing=
    for item; do
        case $item in
        *=*) command -v "${item%=*}" >/dev/null ;;
        *) dpkg-query -W -f '${db:Status-Status}\n' "$item" 2>/dev/null | grep -qx installed ;;
        esac || missing="$missing ${item#*=}"
    done
    [ -n "$missing" ] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "dev: this needs what Debian calls$missing; going on in case you have it" >&2
        return 0
    fi
    echo "dev: installing$missing" >&2
    as_root="env DEBIAN_FRONTEND=noninteractive"
    [ "$(id -u)" -eq 0 ] || as_root="sudo $as_root"
    $as_root apt-get -qq update >&2 || true
    # shellcheck disable=SC2086 # a list of names
    $as_root apt-get -qq -y -o DPkg::Lock::Timeout=300 --no-install-recommends install $missing \
        >/dev/null || fail "could not install$missing"
}

need_for_command() {
    need c++=g++ libassimp-dev libtinygltf-dev libtinyobjloader-dev libglu1-mesa-dev
}

need_for_tests() {
    need_for_command
    need git=git libcmocka-dev assimp-testmodels libcglm-dev libglm-dev \
        luajit=luajit luacheck=lua-check meson=meson
}

# build DIR [TARGETS [CMAKE-OPTION...]]: configures and builds.
build() {
    need cc=gcc libc6-dev cmake=cmake ninja=ninja-build pkg-config=pkg-config
    build_dir=$1 build_targets=${2:-all}
    shift $(($# < 2 ? $# : 2))
    CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja} cmake -S . -B "$build_dir" --log-level=WARNING "$@" \
        >/dev/null
    echo "dev: building in $build_dir" >&2
    # Outside a terminal, Ninja would print a line for every file.
    quiet=
    [ -t 1 ] || [ ! -f "$build_dir/build.ninja" ] || quiet=--quiet
    # shellcheck disable=SC2086 # a list of names
    cmake --build "$build_dir" -j "$jobs" --target $build_targets -- $quiet
}

toolchains() {
    grep -l '^# Debian packages:' cmake/toolchains/*.cmake | sed 's|.*/||; s|\.cmake$||'
}

cross() {
    toolchains | grep -qxF -e "$1" || fail "name one of these targets: $(toolchains | xargs)"
    # shellcheck disable=SC2046 # a list of names
    need $(sed -n 's/^# Debian packages://p' "cmake/toolchains/$1.cmake")
    build "build/$1" all -DCMAKE_TOOLCHAIN_FILE="$PWD/cmake/toolchains/$1.cmake" -DCOLLI_SHARED=OFF
}

# The command that runs a cross build's programs; nothing if there is none.
emulator() {
    sed -n 's/^CMAKE_CROSSCOMPILING_EMULATOR:STRING=//p' "build/$1/CMakeCache.txt"
}

# run_bench NAME [ARGS]: runs the colli-bench in build/NAME.
run_bench() (
    program=build/$1/bin/colli-bench
    [ -x "$program" ] || fail "$1 has no emulator; copy build/$1/bin to the device"
    prefix=$(emulator "$1")
    shift
    IFS=';'
    $prefix "$program" "$@"
)
