# The library alone for 64-bit Windows, in clang's MSVC mode, with MinGW's headers for Microsoft's.
# Debian packages: clang clang-tools lld llvm mingw-w64-x86-64-dev
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
find_program(CMAKE_C_COMPILER NAMES clang-cl clang-cl-14)
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
set(CMAKE_C_FLAGS_INIT
    "/W4 /GS- /Zl /imsvc /usr/x86_64-w64-mingw32/include /FI${CMAKE_CURRENT_LIST_DIR}/clang-cl.h")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
