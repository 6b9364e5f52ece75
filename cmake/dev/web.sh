#!/bin/sh
# web [test|bench [LEVEL.obj...]|play]: builds the JavaScript package, and packs it in build/web.
# "test" also checks it and the three.js page, "bench" compares it with Rapier, and "play" serves
# that page. Each installs the package into an empty folder outside the checkout, as a user would.
set -eu
. cmake/dev/common.sh
. cmake/dev/node.sh

out=$PWD/build/web

link_library() {
    # shellcheck disable=SC2046 # a list of names
    need $(sed -n 's/^# Debian packages://p' cmake/toolchains/wasm.cmake)
    build "$out/library" colli_static -DCMAKE_TOOLCHAIN_FILE="$PWD/cmake/toolchains/wasm.cmake" \
        -DCOLLI_SHARED=OFF -DCOLLI_PROGRAMS=OFF -DCOLLI_NO_RECORDING=ON -DCMAKE_C_FLAGS_RELEASE="-Os -flto"
    # With 2 GB at most, an address is a positive 32-bit integer. An overflow of the stack traps.
    # shellcheck disable=SC2046 # a list of flags
    clang --target=wasm32-wasi -nostartfiles -o "$out/colli.wasm" "$out/library/libcolli.a" \
        -Wl,--no-entry,--strip-all,--stack-first,-z,stack-size=262144,--max-memory=2147483648 \
        $(sed -En 's/^  (colli_[a-z_]+|malloc|free)\(.*/-Wl,--export=\1/p' src/web/native.ts)
}

pack() {
    rm -rf "$out/package" "$out"/colli-*.tgz
    "$node_tools/tsc" --project src/web --outDir "$out/package" --emitDeclarationOnly
    "$node_tools/tsc" --project src/web --outDir "$out/package" --declaration false --removeComments
    echo "export const binary = \"$(gzip -9n <"$out/colli.wasm" | base64 | tr -d '\n')\";" >"$out/package/binary.js"
    cp LICENSE src/web/README.md src/web/package.json "$out/package"
    version=$(sed -En 's/^#define COLLI_VERSION_[A-Z]+ ([0-9]+).*/\1/p' include/colli/base.h | paste -sd .)
    (cd "$out/package" && npm pkg set version="$version" && npm pack --silent --pack-destination ..) >/dev/null
    package=$out/colli-$version.tgz
    echo "dev: packed $package" >&2
}

# install_in NAME [DIR]: makes the project $work/NAME, empty or a copy of DIR, and adds the package.
install_in() (
    mkdir "$work/$1"
    if [ $# -gt 1 ]; then cp -R "$2/." "$work/$1"; else echo '{"type": "module"}' >"$work/$1/package.json"; fi
    cd "$work/$1"
    npm install --silent --no-audit --no-fund --ignore-scripts --prefer-offline "$package"
)

test_package() {
    need_for_command
    need chromium=chromium firefox-esr=firefox-esr xvfb xauth libgl1-mesa-dri libgl1 libegl1
    build build "colli_tool colli_static"
    "$node_tools/eslint" --config tests/viewer/eslint.config.js src/web tests/web bench/web examples/three
    install_in empty
    cp -R tests/web/package/. "$work/empty"
    cc -O2 -Iinclude -o "$work/empty/twin" tests/web/twin.c build/libcolli.a -lm
    (cd "$work/empty" && SOURCE=$OLDPWD node --test --test-reporter=spec ./*_test.js)
    install_in page examples/three
    (cd "$work/page" && npm run --silent build)
    test_with_three
    export EMPTY="$work/empty" MANUAL="$work/manual" PAGE="$work/page/dist"
    test_in_browsers tests/web/*_test.js
}

# The manual's program, and the adapter's tests, in a project that has only colli and three.
test_with_three() (
    install_in manual
    cp -R tests/web/three/. "$work/manual"
    awk '/^```js/ && !done { inside = 1; next } /^```/ && inside { done = 1; inside = 0 } inside' \
        docs/javascript.md >"$work/manual/program.js"
    cd "$work/manual"
    npm install --silent --no-audit --no-fund --prefer-offline "$work/page/node_modules/three" --install-links
    SOURCE=$OLDPWD node --test --test-reporter=spec ./*_test.js
    echo 'globalThis.player = player;' | cat program.js - |
        "$work/page/node_modules/.bin/esbuild" --bundle --format=esm >bundle.js
)

action=${1:-pack}
[ $# -eq 0 ] || shift
case $action in pack | test | bench | play) ;; *) fail "web takes test, bench, play or nothing" ;; esac
need_npm_packages tests/viewer
link_library
pack
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
case $action in
test) test_package ;;
bench) install_in bench bench/web && (cd "$DEV_CALLER" && node "$work/bench/beside_rapier.js" "$@") ;;
play) install_in page examples/three && (cd "$work/page" && npm start) ;;
esac
