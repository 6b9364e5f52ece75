# start_up: what a program links to run on the board that the toolchain file names.
add_library(start_up OBJECT start.c ${colli_board}.c)
target_link_options(start_up INTERFACE -nostartfiles
    -L${CMAKE_CURRENT_SOURCE_DIR} -T${colli_board}.ld)
set_target_properties(start_up PROPERTIES INTERFACE_LINK_DEPENDS
    "${CMAKE_CURRENT_SOURCE_DIR}/${colli_board}.ld;${CMAKE_CURRENT_SOURCE_DIR}/sections.ld")

if(colli_board STREQUAL mps2)
    target_link_options(start_up INTERFACE --oslib=semihost)
else()
    target_sources(start_up PRIVATE gba_copy.c)
    set_source_files_properties(gba_copy.c PROPERTIES COMPILE_OPTIONS -ffreestanding)

    # The emulator is a program for this machine.
    set(emulator ${CMAKE_CROSSCOMPILING_EMULATOR})
    add_custom_command(OUTPUT ${emulator} DEPENDS run_gba.c gba_save.h VERBATIM
        COMMAND cc -O2 -Wall -Wextra -o ${emulator} ${CMAKE_CURRENT_SOURCE_DIR}/run_gba.c -lmgba)
    add_custom_target(emulator DEPENDS ${emulator})
    add_dependencies(start_up emulator)
endif()
