# shellcheck shell=sh
# For shell tests. CTest sets SOURCE, BUILD and CC. The test runs in a new folder, outside both.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
CXX=${CXX:-c++}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# strictly COMPILER ARGS...: compiles with many warnings, as errors.
strictly() {
    compiler=$1
    shift
    "$compiler" -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror "$@"
}

# refuses TEXT COMMAND...: the command ends with status 1, and says TEXT.
refuses() {
    text=$1 status=0
    shift
    "$@" >refusal 2>&1 || status=$?
    [ $status -eq 1 ] || fail "$* ended with $status: $(cat refusal)"
    grep -qF -e "$text" refusal || fail "$* did not say \"$text\" but: $(cat refusal)"
}

# is_misuse COMMAND...: the command ends with status 2, and says one line.
is_misuse() {
    status=0
    "$@" >/dev/null 2>said || status=$?
    if [ $status -ne 2 ] || [ "$(wc -l <said)" -ne 1 ]; then fail "$*: $(cat said)"; fi
}

# Installs in one place and moves that to $work/prefix, as an unpacked archive would be.
install_and_move() {
    cmake --install "$BUILD" --prefix "$work/first" >/dev/null
    mv first prefix
}

# is_linked shared|static PROGRAM
is_linked() {
    found=static
    if readelf -d "$2" | grep -q 'NEEDED.*\[libcolli\.so\.1\]'; then found=shared; fi
    [ $found = "$1" ] || fail "$2 is linked to the $found library"
}

# build_consumer CMAKE-OPTION...: builds tests/package/consumer here, and runs its programs.
build_consumer() {
    cp -R "$SOURCE/tests/package/consumer" .
    cmake -S consumer -B out "$@"
    cmake --build out
    for kind in shared static; do
        for program in out/*_"$kind"; do
            is_linked $kind "$program"
            "$program"
        done
    done
}

# Commits the sources to a new git repository, $work/colli.
make_repository() {
    mkdir colli
    (cd "$SOURCE" && cp -R CMakeLists.txt cmake include src bench examples "$work/colli")
    git -C colli init -q
    git -C colli add .
    git -C colli -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false \
        commit -qm test
}
