#!/bin/sh
# The colli command's frame, through colli fit: options, errors and outputs.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

colli() { "$BUILD/bin/colli" "$@"; }

# says TEXT ARGS...
says() {
    text=$1
    shift
    colli "$@" >said
    grep -qF -e "$text" said || fail "$* did not print \"$text\" but: $(cat said)"
}

# stops STATUS TEXT ARGS...: with one line, and with kept.obj as it was.
stops() {
    expected=$1 text=$2 status=0
    shift 2
    colli "$@" >said 2>complaint || status=$?
    [ $status -eq "$expected" ] || fail "$* ended with $status"
    [ "$(wc -l <complaint)" -eq 1 ] || fail "$* did not say one line but: $(cat complaint)"
    grep -qF -e "$text" complaint || fail "$* did not say \"$text\" but: $(cat complaint)"
    [ "$(cat kept.obj*)" = precious ] || fail "$* damaged the output, or left a temporary file"
}

printf 'v 0 0 0\nv 2 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n' >wedge.obj
echo precious >kept.obj

says 'colli 1.' --version
colli --help >overview
sed -n 's/^  \([a-z]*\) .*/\1/p' overview | while read -r command; do
    says "Usage: colli $command" "$command" --help
    sed -n 's/^  .* --\([a-z-]*\) .*/\1/p' said | while read -r option; do
        tr -d '\134' <"$SOURCE/docs/man/colli.1" | grep -q -e "--$option" ||
            fail "the man page lacks --$option of $command"
    done
done

stops 2 'no command'
stops 2 "unknown command 'fti'" fti
stops 2 'needs a MODEL' fit
stops 2 "'b.obj' is a second" fit a.obj b.obj
stops 2 "unknown option '--colour'" fit wedge.obj --colour
stops 2 '--boxes needs a value' fit wedge.obj --boxes
for count in 0 -3 2.5 many 16385 99999999999999999999; do
    stops 2 "from 1 to 16384, not '$count'" fit wedge.obj --boxes "$count"
done
for size in 0 -1 nan inf 1,5; do
    stops 2 "above zero, such as 0.5, not '$size'" fit wedge.obj --scale="$size"
done
stops 2 'go with no other' fit wedge.obj --octants 2 -n 3
stops 2 'written as .obj' fit wedge.obj -o boxes.glb
stops 2 'cannot name a C array' fit wedge.obj -o boxes.h --name 'a;b'

: >empty.obj
echo 'not a model' >junk.glb
printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n' >beyond.obj
printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n' >lines.obj
printf 'v 0 0 0\nv 1 nan 0\nv 0 1 0\nf 1 2 3\n' >lost.obj
stops 1 'missing.obj: No such file' fit missing.obj -o kept.obj
stops 1 'two lines.obj' fit "$(printf 'two\nlines.obj')" -o kept.obj
stops 1 'the file is empty' fit empty.obj -o kept.obj
stops 1 'is a folder' fit . -o kept.obj
stops 1 'cannot be read as a model' fit junk.glb -o kept.obj
stops 1 'cannot be read as a model' fit beyond.obj -o kept.obj
stops 1 'no triangles' fit lines.obj -o kept.obj
stops 1 'NaN or infinite' fit lost.obj -o kept.obj
stops 1 'smaller --scale' fit wedge.obj --scale 1e9 -o kept.obj
stops 1 'out of reach with 2 boxes' fit wedge.obj -p 0.01 -n 2 -o kept.obj
stops 1 'is not a box' fit wedge.obj --drawn -o kept.obj
stops 1 'cannot write' fit wedge.obj -o nowhere/boxes.obj
stops 1 'this is the input too' fit wedge.obj -o ./wedge.obj
# A coverage build could not write its counts either, and would say so.
(export GCOV_ERROR_FILE=/dev/null GCOV_PREFIX="$PWD/counts" && ulimit -f 1 &&
    stops 1 'cannot write' fit wedge.obj --octants 3 -o kept.obj)

says '3 boxes for 4 triangles' fit -n3 wedge.obj --effort 1 -o boxes.obj
[ "$(grep -c '^v ' boxes.obj)" -eq 24 ] || fail "three boxes do not have 24 vertices"
says '3 boxes for 36 triangles' fit boxes.obj --drawn
says '1 box for 12 triangles' fit boxes.obj --drawn --object box1
says '1.00 times' fit boxes.obj --object box1 -n 1 --effort 2
stops 1 "there are: 'box0' 'box1' 'box2'" fit boxes.obj --object goat

# A link is followed, and the file keeps its mode.
ln -s boxes.obj link.obj
chmod 640 boxes.obj
says '1 box' fit wedge.obj -n 1 --effort 1 -o link.obj
[ -L link.obj ] || fail "the link was replaced"
[ "$(grep -c '^v ' boxes.obj)" -eq 8 ] || fail "the link was not followed"
[ -n "$(find boxes.obj -perm 640)" ] || fail "the mode was lost"

says 'boxes' fit wedge.obj --precision 3 --scale 10 --aligned -o '2 wedges.h'
cat >use.c <<'END'
#include "2 wedges.h"
int main(void)
{
    float reach = 0;
    for (int i = 0; i < data_2_wedges_count; i++) {
        float end = data_2_wedges[i].centre.x + data_2_wedges[i].half.x;
        if (end > reach) reach = end;
    }
    return !(reach >= 20 && reach < 20.01f);
}
END
strictly "$CC" -std=c99 -I"$SOURCE/include" use.c -o use
./use || fail "the array does not reach the model's end"
