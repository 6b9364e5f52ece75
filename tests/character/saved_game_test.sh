#!/bin/sh
# A game that one process saves and another loads goes on as if it had never stopped.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

game=$BUILD/bin/saved_game
"$game" >straight
"$game" save slot >halves
"$game" load slot >>halves
cmp straight halves || fail "the loaded game went another way: $(cat straight halves)"
[ "$(grep -c 'the beam' straight)" -eq 2 ] || fail "no beam was entered and left: $(cat straight)"

head -c 100 slot >short
refuses "cannot read short" "$game" load short
