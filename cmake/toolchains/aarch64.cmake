# 64-bit ARM, with NEON.
# Debian packages: gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
set(colli_triple aarch64-linux-gnu)
set(colli_cpu_flags "")
set(colli_emulator qemu-aarch64 -cpu cortex-a53)
include(${CMAKE_CURRENT_LIST_DIR}/linux-gcc.cmake)
