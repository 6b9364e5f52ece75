# The playground needs SDL2 and OpenGL, and is left out where either is missing.
option(COLLI_BUILD_PLAYGROUND "Build examples/playground if SDL2 and OpenGL are found" ON)
if(NOT COLLI_BUILD_PLAYGROUND OR CMAKE_CROSSCOMPILING)
    return()
endif()

set(OpenGL_GL_PREFERENCE LEGACY)
find_package(OpenGL QUIET)
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(sdl2 QUIET IMPORTED_TARGET sdl2)
endif()
if(NOT sdl2_FOUND OR NOT OPENGL_FOUND)
    message(STATUS "SDL2 or OpenGL was not found, so the playground is not built")
    return()
endif()

add_executable(playground main.c course.c entities.c level.c player.c render.c swim.c)
target_link_libraries(playground PRIVATE colli::static PkgConfig::sdl2 OpenGL::GL)

# With the colli command's readers it opens maps and models as well as baked levels.
if(TARGET colli_reading)
    target_compile_definitions(playground PRIVATE HAVE_READERS)
    target_link_libraries(playground PRIVATE colli_reading)
endif()
