# The Tiny C Compiler for 32-bit x86, with x87 floats. gcc links, since tcc cannot link statically.
# Debian packages: tcc gcc-i686-linux-gnu libc6-dev-i386-cross qemu-user
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR i686)
set(CMAKE_C_COMPILER i386-tcc)
set(CMAKE_C_FLAGS_INIT -I/usr/i686-linux-gnu/include)
file(GLOB colli_tcc_runtime /usr/lib/*/tcc/i386-libtcc1.a)
# GNU ld sends tcc's calls of sinf and cosf to the functions that choose them; gold does not.
set(CMAKE_C_LINK_EXECUTABLE "i686-linux-gnu-gcc -fuse-ld=gold -static -z noexecstack <OBJECTS> \
-o <TARGET> <LINK_LIBRARIES> ${colli_tcc_runtime}")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-i386 CACHE STRING "Runs the target's programs")
