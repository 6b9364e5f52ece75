/** @file
 * Compile-time checks of vector arguments. colli.h includes them, and they cost nothing at run
 * time.
 *
 * With gcc and clang, a call does not compile if a ::colli_vec3_in or ::colli_vec3_out points to a
 * `double`, to an `int`, or to only two floats. A 24-byte struct that is aligned to 8 is refused as
 * three doubles. To pass an address unchecked, cast it to `void *`.
 *
 * Define `COLLI_CHECK_ARGUMENTS` for a stricter check, which works in any C11 or C++11 compiler
 * too. A vector must then be the address of 12 bytes, an array of three floats or more, a `float
 * *`, a `void *` or null.
 *
 * In C, the commas of a compound literal such as `&(vec){1, 2, 3}` hide a call's arguments from the
 * preprocessor. The default check skips such a call. The strict check accepts only pointers to
 * ::colli_vec3, `float` and `void` there. Put the literal in parentheses to get the full check.
 */
#ifndef COLLI_CHECKS_H
#define COLLI_CHECKS_H

#include "math.h"

/** @cond */
#ifdef COLLI_CHECK_ARGUMENTS
#define COLLI_FITS_VECTOR(size, alignment) ((size) == 12)
#else
#define COLLI_FITS_VECTOR(size, alignment) ((size) != 8 && ((size) != 24 || (alignment) != 8))
#endif

#ifdef __cplusplus

/* clang-format off */
extern "C++" {
/* What is no pointer, such as null, is left to the function's own parameter. */
template <class T> struct colli_is_vector { static const bool value = true; };
template <> struct colli_is_vector<void *> { static const bool value = true; };
template <> struct colli_is_vector<float *> { static const bool value = true; };
template <> struct colli_is_vector<int *> { static const bool value = false; };
template <class T> struct colli_is_vector<const T *> : colli_is_vector<T *> {};
template <class T> struct colli_is_vector<T *> {
    static const bool value = COLLI_FITS_VECTOR(sizeof(T), alignof(T));
};
template <class T, size_t N> struct colli_is_vector<T[N]> {
    static const bool value = colli_is_vector<T *>::value && sizeof(T[N]) >= 3 * sizeof(float);
};

/* A reference, or gcc would turn an array into a pointer before its length is seen. */
typedef const struct colli_vector_argument {
    colli_vector_argument() {}
    template <class T> colli_vector_argument(const T &) {
        static_assert(colli_is_vector<T>::value, "colli takes a vector as the address of three floats");
    }
} & colli_three_floats;

/* Lets a call begin with "::". */
inline colli_status colli_checked(colli_status status) { return status; }
}
/* clang-format on */

/* The first call never runs. It is not in a sizeof, where a lambda would not be allowed. */
#define COLLI_CHECKED(function, types, ...)                                                        \
    colli_checked(false ? static_cast<colli_status(*) types>(nullptr)(__VA_ARGS__)                 \
                        : function(__VA_ARGS__))

#else

#if defined(__GNUC__) && defined(COLLI_CHECK_ARGUMENTS)
typedef union __attribute__((transparent_union)) {
    const colli_vec3 *vector;
    const float *floats;
    const float (*array)[3];
} colli_three_floats;
#else
typedef const void *colli_three_floats;
#endif

#ifdef __GNUC__
#define COLLI_EXTENSION __extension__
#define COLLI_IS_SHORT_ARRAY(p)                                                                    \
    _Generic((const __typeof__(p) *)0, const float(*)[2] : 1, default : 0)
#else
#define COLLI_EXTENSION
#define COLLI_IS_SHORT_ARRAY(p) 0
#endif

/* What p points to. Null, and a pointer that says nothing of its extent, count as a vector, and
 * `int` counts as `double`. The conditional turns any kind of null into a pointer. */
/* clang-format off */
#define COLLI_POINTEE(p)                                                                           \
    *_Generic(0 ? (void *)0 : (p), int *: (double *)0, const int *: (double *)0,                   \
              void *: (colli_vec3 *)0, const void *: (colli_vec3 *)0,                              \
              float *: (colli_vec3 *)0, const float *: (colli_vec3 *)0, default: (p))
#define COLLI_IS_VECTOR(p)                                                                         \
    (COLLI_FITS_VECTOR(sizeof COLLI_POINTEE(p), __alignof__(__typeof__(COLLI_POINTEE(p)))) &&      \
     !COLLI_IS_SHORT_ARRAY(p))

/* The error names this type. _Static_assert would need a struct around it, in which clang takes
 * no compound literal. */
struct colli_vector_argument_is_not_three_floats;
#define COLLI_VECTOR(p)                                                                            \
    _Generic(_Generic((char (*)[1 + COLLI_IS_VECTOR(p)])0, char (*)[2]: 0,                         \
                      default: (struct colli_vector_argument_is_not_three_floats *)0),             \
             int: 0)
/* clang-format on */

/* NAME_vectors gives the argument after the last that it expects, and then its assertions. That is
 * COLLI_NOT_SPLIT unless a comma in braces split an argument. Its two items move the assertions
 * into third place, where otherwise the check by parameter types stands. */
#define COLLI_NOT_SPLIT ~, ~
#define COLLI_THIRD_OF(first, second, third, ...) third
#define COLLI_THIRD(...) COLLI_THIRD_OF(__VA_ARGS__)
#define COLLI_UNEVALUATED(check) (void)COLLI_EXTENSION _Generic(check, default : 0)
#define COLLI_CHECKED(function, types, ...)                                                        \
    (COLLI_UNEVALUATED(COLLI_THIRD(function##_vectors(__VA_ARGS__, COLLI_NOT_SPLIT, ~),            \
                                   (((char(*) types)0)(__VA_ARGS__)), ~)),                         \
     function(__VA_ARGS__))

#endif

#include "checked_calls.h"
/** @endcond */

#endif
