# A ROM. Its level is baked by the colli command of this machine, not of the target.
find_program(ROM_BAKER NAMES ${COLLI_COMMAND} colli
    HINTS ${PROJECT_SOURCE_DIR}/build/bin NO_CMAKE_FIND_ROOT_PATH)
if(NOT ROM_BAKER)
    message(WARNING "The example ROM is left out: set COLLI_COMMAND to this machine's colli")
    return()
endif()
add_custom_command(OUTPUT level.h DEPENDS level.obj VERBATIM
    COMMAND ${ROM_BAKER} bake ${CMAKE_CURRENT_SOURCE_DIR}/level.obj --byte-order little -o level.h)

add_executable(yard main.c screen.c level.h)
target_include_directories(yard SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(yard PRIVATE colli::static)
add_test(NAME example_yard COMMAND yard one-lap)
