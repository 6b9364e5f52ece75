# What the Linux toolchain files share. Each first sets the compiler's triple, the flags that choose
# the CPU, and the emulator that CTest runs its programs in.
set(CMAKE_SYSTEM_NAME Linux)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${colli_triple})
set(CMAKE_C_COMPILER ${colli_triple}-gcc)
set(CMAKE_C_FLAGS_INIT "${colli_cpu_flags}")
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR ${colli_emulator} CACHE STRING "Runs the target's programs")
