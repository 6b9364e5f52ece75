/* A symbol for each inline function of the public headers, for callers in other languages. */
#define COLLI_EXPORT_INLINE 1
#include <colli/shape.h>
