#!/bin/sh
# colli-bench's command line, and its reading of saved runs.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

bench() { "$BUILD/bin/colli-bench" --quiet "$@"; }

# says PATTERN ARGS...
says() {
    pattern=$1
    shift
    bench "$@" >output
    grep -qE -e "$pattern" output || fail "$* did not print $pattern but: $(cat output)"
}

says '^Usage' --help
says '^colli-bench 1\.' --version
says '^math/to-world	point$' --list
says '^base/arena .* [nu]s .*x base/malloc$' --filter base/arena
says '^[0-9a-f]{16}$' --checksum --filter math
bench --repeat math/to-world 10
[ -z "$(bench --list --large | cut -f 1 | sort | uniq -d)" ] || fail "two cases have one name"

bench --json --filter base/malloc >run.json
says '^base/malloc .* 1\.00x$' --compare run.json run.json
says '^base/malloc .*x$' --compare run.json --filter base/malloc

cat >old.json <<'END'
{"later": [{"a": "]"}, null], "cpu": "Old\u001b[2J", "cases": [
  {"median_ns": 3e3, "name": "a\/b"}, {"name": "gone", "median_ns": 7}]}
END
echo '{"cases": [{"name": "a/b", "median_ns": 1500}]}' >new.json
printf '\357\273\277' | cat - old.json | sed 's/$/\r/' >windows.json
iconv -t UTF-16 old.json >powershell.json
for file in old windows powershell; do
    says '^a/b +3\.00 us +1\.50 us +2\.00x$' --compare $file.json new.json
    says '^gone +7\.00 ns +-$' --compare $file.json new.json
    says '^old: CPU: Old\?\[2J;' --compare $file.json new.json
done

# refuses_file TEXT CONTENTS
refuses_file() {
    printf %s "$2" >bad.json
    refuses "$1" bench --compare bad.json new.json
}

refuses_file "is empty" ""
refuses_file "ends early" "$(head -c 150 run.json)"
refuses_file "has no cases" '{"name": "something else"}'
refuses_file "newer" '{"format": 2}'
refuses_file "above zero" '{"cases": [{"name": "a", "median_ns": -1}]}'
refuses_file "lacks its name" '{"cases": [{"median_ns": 1}]}'
refuses_file "too large" "{\"a\": $(printf %030000d 0 | tr 0 '[')"
refuses_file "not JSON" "case  median"
refuses_file "more follows" "$(cat run.json run.json)"
refuses_file "two cases" '{"cases": [{"name": "a", "median_ns": 1}, {"name": "a", "median_ns": 2}]}'
refuses "cannot open" bench --compare missing.json
refuses "cannot read" bench --compare .
refuses "unknown option" bench --fast
refuses "unknown option" bench --json fast
refuses "lacks a value" bench --filter
refuses "lacks a value" bench --repeat math/to-world
refuses "cannot go with" bench --json --budget
refuses "not a number" bench --budget soon
refuses "no case matches" bench --filter nothing
refuses "no case is named" bench --repeat math 1
