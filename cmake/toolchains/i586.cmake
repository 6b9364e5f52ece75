# A Pentium, with x87 floats. Debian's C library, which programs link, needs a Pentium Pro.
# Debian packages: gcc-i686-linux-gnu libc6-dev-i386-cross qemu-user
set(colli_triple i686-linux-gnu)
set(colli_cpu_flags "-march=i586 -mfpmath=387")
set(colli_emulator qemu-i386 -cpu pentium2)
include(${CMAKE_CURRENT_LIST_DIR}/linux-gcc.cmake)
