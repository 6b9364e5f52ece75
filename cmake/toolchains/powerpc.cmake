# A big-endian PowerPC G3.
# Debian packages: gcc-powerpc-linux-gnu libc6-dev-powerpc-cross qemu-user
set(colli_triple powerpc-linux-gnu)
set(colli_cpu_flags "-mcpu=750")
set(colli_emulator qemu-ppc -cpu 750)
include(${CMAKE_CURRENT_LIST_DIR}/linux-gcc.cmake)
