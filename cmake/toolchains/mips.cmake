# Big-endian MIPS with an FPU, like the Nintendo 64's.
# Debian packages: gcc-mips-linux-gnu libc6-dev-mips-cross qemu-user
set(colli_triple mips-linux-gnu)
set(colli_cpu_flags "")
set(colli_emulator qemu-mips)
include(${CMAKE_CURRENT_LIST_DIR}/linux-gcc.cmake)
