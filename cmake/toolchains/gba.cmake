# The Game Boy Advance: an ARM7TDMI at 16.8 MHz with no FPU. A program is a ROM, run by mGBA.
# Debian packages: gcc-arm-none-eabi picolibc-arm-none-eabi libmgba-dev
# ARM code beats Thumb even over the 16-bit bus, and long calls reach the float routines directly.
set(colli_cpu_flags "-mcpu=arm7tdmi -marm -mlong-calls")
set(colli_board gba)
set(CMAKE_EXECUTABLE_SUFFIX_C .gba)
set(CMAKE_C_LINK_EXECUTABLE
    "<CMAKE_C_COMPILER> <FLAGS> <LINK_FLAGS> <OBJECTS> -o <TARGET>.elf <LINK_LIBRARIES>"
    "arm-none-eabi-objcopy -O binary <TARGET>.elf <TARGET>")
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_BINARY_DIR}/run_gba
    CACHE STRING "Runs the target's programs")
include(${CMAKE_CURRENT_LIST_DIR}/picolibc.cmake)
