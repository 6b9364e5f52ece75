# shellcheck shell=sh
# Holds measured figures to their targets.

ceilings_passed=0

# check_target WHAT VALUE TARGET CEILING UNIT. A target of - is none.
check_target() {
    if ! awk "BEGIN { exit !($2 > 0 && $2 <= $4) }"; then
        verdict="OVER THE CEILING OF $4" ceilings_passed=$((ceilings_passed + 1))
    elif [ "$3" = - ]; then
        verdict="within the ceiling of $4"
    elif awk "BEGIN { exit !($2 <= $3) }"; then
        verdict="meets the target of $3"
    else
        verdict="MISSES THE TARGET OF $3; within the ceiling of $4"
    fi
    printf '%-28s %7s %s: %s\n' "$1" "$2" "$5" "$verdict"
}

no_ceiling_passed() { [ "$ceilings_passed" -eq 0 ]; }
