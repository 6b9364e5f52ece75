# A Cortex-M4 microcontroller with its FPU, on Arm's MPS2 board.
# Debian packages: gcc-arm-none-eabi picolibc-arm-none-eabi qemu-system-arm
set(colli_cpu_flags "-mthumb -mcpu=cortex-m4 -mfloat-abi=hard")
set(colli_board mps2)
set(CMAKE_CROSSCOMPILING_EMULATOR sh ${CMAKE_CURRENT_LIST_DIR}/bare-metal/run_mps2.sh mps2-an386
    CACHE STRING "Runs the target's programs")
include(${CMAKE_CURRENT_LIST_DIR}/picolibc.cmake)
