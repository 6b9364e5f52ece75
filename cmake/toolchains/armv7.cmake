# An old phone, with NEON.
# Debian packages: gcc-arm-linux-gnueabihf libc6-dev-armhf-cross qemu-user
set(colli_triple arm-linux-gnueabihf)
set(colli_cpu_flags "-march=armv7-a -mfpu=neon")
set(colli_emulator qemu-arm -cpu cortex-a8)
include(${CMAKE_CURRENT_LIST_DIR}/linux-gcc.cmake)
