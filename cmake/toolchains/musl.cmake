# x86-64 Linux with musl for its C library, linked statically.
# conda-forge packages: zig=0.13
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(colli_zig_target x86_64-linux-musl)
set(CMAKE_CROSSCOMPILING_EMULATOR env CACHE STRING "Runs the target's programs")
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)
