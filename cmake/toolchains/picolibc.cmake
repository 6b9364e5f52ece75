# What the bare-metal toolchain files share. Each first sets the flags that choose the CPU, and the
# board whose start-up code, in bare-metal/, colli's own programs link.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_C_FLAGS_INIT "${colli_cpu_flags} --specs=picolibc.specs")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
