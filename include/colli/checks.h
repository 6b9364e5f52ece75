/** @file
 * Makes a wrong vector argument fail to compile. Define `COLLI_CHECK_ARGUMENTS`, and include
 * colli.h. It needs C11 or C++11, or any C with gcc and clang, and costs nothing at run time.
 *
 * A ::colli_vec3_in or ::colli_vec3_out may then be the address of 12 bytes, such as a struct of
 * three floats; an array of three floats or more; a `float *`; a `void *`; or null.
 *
 * The preprocessor cannot tell the arguments apart in a C call such as `f(v, &(vec){1, 2, 3})`.
 * There gcc and clang accept only ::colli_vec3, `float` and `void` as what a vector points to, and
 * other compilers check nothing. Parentheses round the literal bring the whole check back.
 */
#ifndef COLLI_CHECKS_H
#define COLLI_CHECKS_H

#include "math.h"

/** @cond */
#ifdef __cplusplus

#include <type_traits>

/* clang-format off */
template <class T> struct colli_is_vector : std::is_integral<T> {}; /* NULL, or 0 */
template <> struct colli_is_vector<decltype(nullptr)> : std::true_type {};
template <> struct colli_is_vector<void *> : std::true_type {};
template <> struct colli_is_vector<float *> : std::true_type {};
template <class T> struct colli_is_vector<const T *> : colli_is_vector<T *> {};
template <class T> struct colli_is_vector<T *>
    : std::integral_constant<bool, sizeof(T) == 3 * sizeof(float)> {};
template <class T, size_t N> struct colli_is_vector<T[N]>
    : std::integral_constant<bool, colli_is_vector<T *>::value && sizeof(T[N]) >= 3 * sizeof(float)> {};
/* clang-format on */

/* A reference, or gcc would turn an array into a pointer before its length is seen. */
typedef const struct colli_vector_argument {
    template <class T, class = typename std::enable_if<colli_is_vector<T>::value>::type>
    colli_vector_argument(const T &);
} & colli_three_floats;

template <class Function> constexpr Function *colli_checked(size_t, Function *f) { return f; }

#define COLLI_CHECKED(function, types, ...)                                                        \
    colli_checked(sizeof(static_cast<char(*) types>(nullptr)(__VA_ARGS__)), function)(__VA_ARGS__)

#else

#ifdef __GNUC__
typedef union __attribute__((transparent_union)) {
    const colli_vec3 *vector;
    const float *floats;
    const float (*array)[3];
} colli_three_floats;
#define COLLI_EXTENSION __extension__
#define COLLI_IS_SHORT_ARRAY(p)                                                                    \
    _Generic((const __typeof__(p) *)0, const float(*)[2] : 1, default : 0)
#else
typedef const void *colli_three_floats;
#define COLLI_EXTENSION
#define COLLI_IS_SHORT_ARRAY(p) 0
#endif

/* Null, and a pointer that says nothing of its extent, count as pointing to a vector. */
/* clang-format off */
#define COLLI_SIZE_AT(p)                                                                           \
    sizeof *_Generic((p), int: (colli_vec3 *)0,                                                    \
                     void *: (colli_vec3 *)0, const void *: (colli_vec3 *)0,                       \
                     float *: (colli_vec3 *)0, const float *: (colli_vec3 *)0, default: (p))

/* The error names this type. _Static_assert would need a struct around it, in which clang takes
 * no compound literal. */
struct colli_vector_argument_is_not_three_floats;
#define COLLI_VECTOR(p)                                                                            \
    _Generic(_Generic((char (*)[1 + (COLLI_SIZE_AT(p) == 12 && !COLLI_IS_SHORT_ARRAY(p))])0,       \
                      char (*)[2]: 0,                                                              \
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
