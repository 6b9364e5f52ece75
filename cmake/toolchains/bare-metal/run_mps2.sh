#!/bin/sh
# Runs a Cortex-M program in QEMU: run_mps2.sh MACHINE PROGRAM [ARGUMENT...]
set -eu
machine=$1 program=$2
shift 2
line=program
for argument; do
    case $argument in "" | *" "*)
        echo "a board cannot take the argument '$argument': spaces part its arguments" >&2
        exit 1
        ;;
    esac
    line="$line $argument"
done
# QEMU reads two commas as one.
exec qemu-system-arm -machine "$machine" -display none -serial none -monitor none -kernel "$program" \
    -semihosting-config "enable=on,target=native,arg=$(printf %s "$line" | sed 's/,/,,/g')"
