# colli_bake(<target> <level> OUTPUT <file> [OPTIONS <option>...] [DEPENDS <file>...])
#
# Runs `colli bake` for the target's byte order before the target is built, and again whenever the
# level or one of DEPENDS changes. A relative OUTPUT is in the current build folder. If it is a C
# array, the target can include it by its name.
set(COLLI_COMMAND "" CACHE FILEPATH "A colli command that runs on the machine that builds")
set_property(GLOBAL PROPERTY colli_cmake_folder "${CMAKE_CURRENT_LIST_DIR}")

# Sets `command`, and `command_targets` to what builds it.
function(colli_find_command)
    get_property(here GLOBAL PROPERTY colli_cmake_folder)
    get_property(installed GLOBAL PROPERTY colli_installed_command)
    set(command_targets "" PARENT_SCOPE)
    if(COLLI_COMMAND)
        set(command "${COLLI_COMMAND}" PARENT_SCOPE)
    elseif(TARGET colli_tool)
        set(command $<TARGET_FILE:colli_tool> PARENT_SCOPE)
        set(command_targets colli_tool PARENT_SCOPE)
    elseif(EXISTS "${installed}" AND NOT CMAKE_CROSSCOMPILING)
        set(command "${installed}" PARENT_SCOPE)
    elseif(EXISTS "${here}/../src/tool/CMakeLists.txt")
        # A build of its own, with this machine's compilers and none of a cross build's settings.
        set(folder "${CMAKE_BINARY_DIR}/colli-host")
        if(NOT TARGET colli_host_command)
            include(ExternalProject)
            set(native ${CMAKE_COMMAND} -E env)
            if(CMAKE_CROSSCOMPILING)
                foreach(name CC CXX CFLAGS CXXFLAGS LDFLAGS CMAKE_TOOLCHAIN_FILE PKG_CONFIG
                        PKG_CONFIG_PATH PKG_CONFIG_LIBDIR PKG_CONFIG_SYSROOT_DIR)
                    list(APPEND native --unset=${name})
                endforeach()
            endif()
            ExternalProject_Add(colli_host_command SOURCE_DIR "${here}/.." BINARY_DIR "${folder}"
                CONFIGURE_COMMAND ${native} ${CMAKE_COMMAND} -G "${CMAKE_GENERATOR}" <SOURCE_DIR>
                    -DCOLLI_SHARED=OFF -DCOLLI_TESTS=OFF -DCOLLI_INSTALL=OFF
                BUILD_COMMAND ${CMAKE_COMMAND} --build . --target colli_tool
                BUILD_BYPRODUCTS "${folder}/bin/colli" INSTALL_COMMAND "" EXCLUDE_FROM_ALL ON)
        endif()
        set(command "${folder}/bin/colli" PARENT_SCOPE)
        set(command_targets colli_host_command PARENT_SCOPE)
    else()
        find_program(COLLI_FOUND_COMMAND colli NO_CMAKE_PATH NO_CMAKE_FIND_ROOT_PATH)
        if(NOT COLLI_FOUND_COMMAND)
            message(FATAL_ERROR "colli_bake needs a colli command that runs on this machine: "
                "put one on the PATH, or set COLLI_COMMAND")
        endif()
        set(command "${COLLI_FOUND_COMMAND}" PARENT_SCOPE)
    endif()
endfunction()

function(colli_bake target level)
    cmake_parse_arguments(PARSE_ARGV 2 given "" OUTPUT "OPTIONS;DEPENDS")
    if(NOT given_OUTPUT OR given_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR
            "Usage: colli_bake(<target> <level> OUTPUT <file> [OPTIONS ...] [DEPENDS ...])")
    endif()
    get_filename_component(level "${level}" ABSOLUTE)
    get_filename_component(output "${given_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    get_filename_component(folder "${output}" DIRECTORY)

    if(CMAKE_C_BYTE_ORDER OR CMAKE_CXX_BYTE_ORDER)
        string(REGEX MATCH BIG is_big "${CMAKE_C_BYTE_ORDER}${CMAKE_CXX_BYTE_ORDER}")
    else()
        include(TestBigEndian)
        test_big_endian(COLLI_IS_BIG_ENDIAN)
        set(is_big ${COLLI_IS_BIG_ENDIAN})
    endif()
    set(order little)
    if(is_big)
        set(order big)
    endif()

    colli_find_command()
    add_custom_command(OUTPUT "${output}" VERBATIM
        COMMAND ${CMAKE_COMMAND} -E make_directory "${folder}"
        COMMAND "${command}" bake "${level}" -o "${output}" --byte-order ${order} ${given_OPTIONS}
        DEPENDS "${level}" ${given_DEPENDS} ${command_targets})
    # A target of its own works from any folder, and for an array that is named .c too.
    string(MD5 name "${output}")
    add_custom_target(colli_bake_${name} DEPENDS "${output}")
    add_dependencies(${target} colli_bake_${name})
    if(output MATCHES "\\.(c|h|inc)$")
        target_include_directories(${target} PRIVATE "${folder}")
    endif()
endfunction()
