# An ARM926, which has no FPU.
# Debian packages: gcc-arm-linux-gnueabi libc6-dev-armel-cross qemu-user
set(colli_triple arm-linux-gnueabi)
set(colli_cpu_flags "-mcpu=arm926ej-s -mfloat-abi=soft")
set(colli_emulator qemu-arm -cpu arm926)
include(${CMAKE_CURRENT_LIST_DIR}/linux-gcc.cmake)
