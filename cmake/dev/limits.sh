# shellcheck shell=sh
# Holds measured figures to their limits.

over_limit=0

# check_limit WHAT VALUE LIMIT UNIT
check_limit() {
    verdict="at most $3"
    if ! awk "BEGIN { exit !($2 > 0 && $2 <= $3) }"; then verdict="OVER THE LIMIT OF $3" over_limit=1; fi
    printf '%-28s %7s %s (%s)\n' "$1" "$2" "$4" "$verdict"
}

all_within_limits() { [ "$over_limit" -eq 0 ]; }
