# Little-endian MIPS32, with an FPU.
# Debian packages: gcc-mipsel-linux-gnu libc6-dev-mipsel-cross qemu-user
set(colli_triple mipsel-linux-gnu)
set(colli_cpu_flags "")
set(colli_emulator qemu-mipsel)
include(${CMAKE_CURRENT_LIST_DIR}/linux-gcc.cmake)
