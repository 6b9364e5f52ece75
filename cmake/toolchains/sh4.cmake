# The Dreamcast's SH-4. When it optimises, Debian 12's gcc for it drops comparisons with zero, as it
# did in Debian's C library. So nothing is optimised, and the C library is musl.
# Debian packages: gcc-sh4-linux-gnu qemu-user
# source packages: musl-sh4
get_filename_component(musl ${CMAKE_CURRENT_LIST_DIR}/../../build/sources/musl-sh4 ABSOLUTE)
set(colli_triple sh4-linux-gnu)
set(colli_cpu_flags -specs=${musl}/lib/musl-gcc.specs)
set(colli_emulator qemu-sh4)
set(CMAKE_C_FLAGS_RELEASE -O0 CACHE STRING "Flags of a release build")
include(${CMAKE_CURRENT_LIST_DIR}/linux-gcc.cmake)
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " ${CMAKE_CURRENT_LIST_DIR}/sh4_runtime.c")
