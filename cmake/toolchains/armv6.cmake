# The first Raspberry Pi. Debian's hard-float C library needs ARMv7, so calls use the soft-float ABI.
# Debian packages: gcc-arm-linux-gnueabi libc6-dev-armel-cross qemu-user
set(colli_triple arm-linux-gnueabi)
set(colli_cpu_flags "-mcpu=arm1176jzf-s -mfpu=vfp -mfloat-abi=softfp")
set(colli_emulator qemu-arm -cpu arm1176)
include(${CMAKE_CURRENT_LIST_DIR}/linux-gcc.cmake)
