#!/bin/sh
# Right vectors compile without a warning, and wrong ones do not compile. COLLI_CHECK_ARGUMENTS refuses
# doubtful ones too.
# shellcheck source=tests/support/script.sh
. "$SOURCE/tests/support/script.sh"

(cd "$SOURCE" && sh cmake/dev/checked_calls.sh "$work/checked_calls.h")
diff "$SOURCE/include/colli/checked_calls.h" checked_calls.h ||
    fail "checked_calls.h is out of date; run: sh cmake/dev/checked_calls.sh"

# write STATEMENT...: a program with vectors of many kinds.
write() {
    cat <<END
#include <colli/colli.h>
typedef struct { float x, y, z; } own;
typedef struct { float x, y; } flat;
typedef struct { double x, y, z; } wide;
typedef struct { float x, y, z, w; } padded;
typedef struct { own position, velocity; } particle;
extern padded four;
extern particle six;
extern unsigned char *packet;
extern colli_vec3 vector, *pointer;
extern own mine, many[2];
extern const own fixed;
extern flat two;
extern wide doubled;
extern float array[3], longer[4], pair[2], *floats;
extern const float fixed_array[3], fixed_pair[2];
extern double doubles[3];
extern int ints[3];
extern const void *untyped;
#define IN(v) colli_world_ray(NULL, &vector, v, NULL, NULL);
#define OUT(v) colli_transform_to_world(NULL, &vector, v);
void use(void);
void use(void) { $* }
END
}

compile() { "$@" -fsyntax-only -I"$SOURCE/include" program; }

# right STATEMENTS COMPILER...
right() {
    write "$1" >program
    shift
    compile strictly "$@"
    compile strictly "$@" -DCOLLI_CHECK_ARGUMENTS
}

# doubtful STATEMENT COMPILER...: compiles by default, and not with the strict checks.
doubtful() {
    write "$1" >program
    shift
    compile strictly "$@"
    refuses three compile "$@" -DCOLLI_CHECK_ARGUMENTS
}

# wrong STATEMENT COMPILER...
wrong() {
    write "$1" >program
    shift
    refuses three compile "$@"
    refuses three compile "$@" -DCOLLI_CHECK_ARGUMENTS
}

for driver in "$CC" $(command -v clang || true); do
    for language in "-x c -std=c11" "-x c++ -std=c++11"; do
        # shellcheck disable=SC2086 # a list of flags
        set -- "$driver" $language
        right 'IN(&vector) IN(pointer) IN(&mine) IN(many) IN(&fixed) IN(array) IN(&array) IN(longer)
            IN(floats) IN(fixed_array) IN(untyped) IN(NULL) IN(0) OUT(&mine) OUT(array) OUT(NULL)
            IN(&four.x) IN(floats++) IN((const void *)&doubled)' "$@"
        for statement in 'IN(&four)' 'IN(&six)' 'OUT(packet + 12)'; do doubtful "$statement" "$@"; done
        for statement in 'IN(doubles)' 'IN(&doubled)' 'IN(&two)' 'IN(pair)' 'IN(fixed_pair)' \
            'IN(&pointer)' 'IN(&floats)' 'IN(ints)' 'OUT(doubles)' 'OUT(&pointer)'; do
            wrong "$statement" "$@"
        done
    done
    right '::IN(nullptr) IN([] { return floats; }())' "$driver" -x c++ -std=c++11
    printf 'extern "C" {\n#include <colli/colli.h>\n}\n' >program
    compile strictly "$driver" -x c++ -std=c++11

    set -- "$driver" -x c -std=c99
    right 'colli_world_ray(NULL, array, &(colli_vec3){0, 1, 0}, NULL, NULL);
        colli_world_ray(NULL, &mine, (&(own){0, 1, 0}), NULL, NULL);' "$@"
    doubtful 'colli_world_ray(NULL, &mine, &(colli_vec3){0, 1, 0}, NULL, NULL);' "$@"
    wrong 'colli_world_ray(NULL, array, ((double[]){0, 1, 0}), NULL, NULL);' "$@"
    doubtful 'colli_world_ray(NULL, array, (double[]){0, 1, 0}, NULL, NULL);' "$@"
done

write 'colli_world_ray(NULL, array, floats++, NULL, NULL);' >program
echo 'colli_status (colli_world_ray)(const colli_world *w, const void *from, const void *move,
    const colli_filter *f, colli_hit *h) { return 0; }
float array[3], *floats = array;
int main(void) { use(); return floats != array + 1; }' >>program
"$CC" -x c -DCOLLI_CHECK_ARGUMENTS -I"$SOURCE/include" program -o once
./once || fail "an argument is evaluated more than once"
