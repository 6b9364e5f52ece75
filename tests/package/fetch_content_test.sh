#!/bin/sh
# A parent project built with fast math gets the library, with exact floats, and nothing else.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

make_repository
build_consumer -DCOLLI_URL="file://$work/colli" -DCOLLI_TAG="$(git -C colli rev-parse HEAD)" \
    -DCMAKE_C_FLAGS="-ffast-math -Werror" -DCMAKE_BUILD_TYPE=Debug
find out/_deps/colli-build -name '*.o' ! -path '*/colli_objects.dir/*' >extras
[ ! -s extras ] || fail "more than the library was built: $(cat extras)"
cmake --install out --prefix installed
[ ! -e installed ] || fail "colli installed itself with its parent"

cmake -S consumer -B plain -DCOLLI_FOLDER="$work/colli" -DCOLLI_SHARED=OFF
[ ! -e plain/colli/bench ] || fail "add_subdirectory brings more than the library"
