# The Tiny C Compiler, for this machine. It is only built, not run: on x86-64, tcc 0.9.27 stores a
# returned struct of three floats as 16 bytes, over the local variable beside it. See tcc-i386.
# Debian packages: tcc libc6-dev
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_C_COMPILER tcc)
