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
    $as_root apt-get -qq -y -o DPkg::Lock::Timeout=300 ${APT_OPTIONS:-} --no-install-recommends \
        install $missing >/dev/null || fail "could not install$missing"
}

need_for_command() {
    need c++=g++ libassimp-dev libtinyobjloader-dev libglu1-mesa-dev nlohmann-json3-dev \
        libmeshoptimizer-dev libdraco-dev
}

need_for_tests() {
    need_for_command
    need git=git libcmocka-dev assimp-testmodels libcglm-dev libglm-dev \
        luajit=luajit luacheck=lua-check meson=meson
}

# build DIR [TARGETS [CMAKE-OPTION...]]: configures and builds.
build() {
    need cc=gcc libc6-dev cmake=cmake ninja=ninja-build pkg-config=pkg-config libjsmn-dev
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

# unit_tests [FILE...]: the names of the programs that those files, or all unit tests, become.
unit_tests() {
    [ $# -gt 0 ] || set -- tests/*/*_test.c
    printf '%s\n' "$@" | sed 's|tests/\(.*\)/\(.*\)_test.c|\1_\2|'
}

# conda_prefix FOLDER PACKAGE...: installs them there from conda-forge, unless the folder exists.
conda_prefix() {
    [ ! -d "$1/conda-meta" ] || return 0
    command -v micromamba >/dev/null || fail "this needs micromamba, to install $2"
    echo "dev: installing from conda-forge in $*" >&2
    micromamba create -q -y -c conda-forge -p "$@" >&2
}

# need_from_conda NAME=VERSION: installs it in build/conda/NAME, unless it is on the PATH.
need_from_conda() {
    command -v "${1%=*}" >/dev/null || conda_prefix "$PWD/build/conda/${1%=*}" "$1"
}

toolchains() {
    grep -l '^# [A-Za-z-]* packages:' cmake/toolchains/*.cmake | sed 's|.*/||; s|\.cmake$||'
}

# packages_of REGISTRY NAME...: what those toolchain files say they need from there.
packages_of() {
    registry=$1
    shift
    for item; do sed -n "s/^# $registry packages://p" "cmake/toolchains/$item.cmake"; done
}

# cross NAME [TARGETS [CMAKE-OPTION...]]
cross() {
    toolchains | grep -qxF -e "$1" || fail "name one of these targets: $(toolchains | xargs)"
    cross_name=$1 cross_targets=${2:-all} shared=OFF
    shift $(($# < 2 ? $# : 2))
    # shellcheck disable=SC2046 # a list of names
    need $(packages_of Debian "$cross_name")
    for package in $(packages_of conda-forge "$cross_name"); do need_from_conda "$package"; done
    for package in $(packages_of source "$cross_name"); do script from_source "$package"; done
    case $cross_name in
    gba) need_for_command && build build colli_tool ;; # It bakes the level of the example ROM.
    mingw | macos) shared=ON ;;
    tcc-i386) rm -rf build/tcc-i386 ;; # CMake does not learn from tcc which headers a file reads.
    esac
    build "build/$cross_name" "$cross_targets" -DCOLLI_SHARED=$shared \
        -DCMAKE_TOOLCHAIN_FILE="$PWD/cmake/toolchains/$cross_name.cmake" "$@"
}

# The command that runs a cross build's programs; nothing if there is none.
emulator() {
    sed -n 's/^CMAKE_CROSSCOMPILING_EMULATOR:STRING=//p' "build/$1/CMakeCache.txt"
}

# emulate NAME PROGRAM [ARGS]: runs a program in the emulator of build/NAME.
emulate() (
    prefix=$(emulator "$1")
    [ -n "$prefix" ] || fail "$1 has no emulator; copy build/$1/bin to the device"
    shift
    IFS=';'
    $prefix "$@"
)

# program_of NAME PROGRAM: its path in build/NAME.
program_of() {
    case $1 in gba) suffix=.gba ;; mingw) suffix=.exe ;; *) suffix= ;; esac
    echo "build/$1/bin/$2$suffix"
}

# run_bench NAME [ARGS]: runs the colli-bench in build/NAME.
run_bench() (
    target=$1
    shift
    emulate "$target" "$(program_of "$target" colli-bench)" "$@"
)
