# The Tiny C Compiler, for this machine. Naming the system leaves out the command and the unit
# tests, as on the other targets.
# Debian packages: tcc libc6-dev
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_C_COMPILER tcc)
set(CMAKE_CROSSCOMPILING_EMULATOR env CACHE STRING "Runs the target's programs")
