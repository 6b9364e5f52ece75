# shellcheck shell=sh
# For the commands that use Node.js. The linter, the compiler and the browser's driver are shared.

# shellcheck disable=SC2034 # for the scripts that read this one
node_tools=$PWD/tests/viewer/node_modules/.bin

# need_npm_packages DIR: installs what its lock file names, unless that is done.
need_npm_packages() {
    need node=nodejs npm=npm
    if cmp -s "$1/package-lock.json" "$1/node_modules/.installed"; then return; fi
    echo "dev: installing the npm packages of $1" >&2
    (cd "$1" && npm ci --silent --no-audit --no-fund --ignore-scripts)
    cp "$1/package-lock.json" "$1/node_modules/.installed"
}

# test_in_browsers FILE...: most of the time is spent waiting for frames, so the two run side by side.
test_in_browsers() {
    BROWSER=firefox-esr xvfb-run -a node --test --test-reporter=spec "$@" >build/firefox.log 2>&1 &
    firefox=$! failed=
    node --test --test-reporter=spec "$@" || failed=" Chromium"
    wait $firefox || failed="$failed Firefox"
    cat build/firefox.log
    [ -z "$failed" ] || fail "the tests failed in:$failed"
}
