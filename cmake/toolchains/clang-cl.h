/* MinGW's headers take attributes away from what looks like MSVC, though clang's own headers need
 * them, and put a __declspec where clang takes none. */
#include <_mingw.h>
#undef __attribute__
#undef __MINGW_ATTRIB_NORETURN
#undef __MINGW_ATTRIB_DEPRECATED
#define __MINGW_ATTRIB_NORETURN
#define __MINGW_ATTRIB_DEPRECATED
