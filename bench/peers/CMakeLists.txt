# colli-peers, which ./dev peers runs. It reads levels as the colli command does, and counts memory
# through glibc. The other libraries' modules are built only on request.
option(COLLI_PEERS "Build modules for Bullet, Embree and Jolt, where they are found" OFF)

include(CheckSymbolExists)
check_symbol_exists(mallinfo2 malloc.h COLLI_HAS_MALLINFO2)
if(NOT TARGET colli_tool OR NOT TARGET subject OR NOT COLLI_HAS_MALLINFO2)
    if(COLLI_PEERS)
        message(FATAL_ERROR "The comparison needs shared libraries, assimp and glibc 2.33 or later")
    endif()
    return()
endif()
find_package(PkgConfig REQUIRED QUIET)

file(GLOB peers_sources CONFIGURE_DEPENDS *.c reference/*.c)
add_executable(colli-peers ${peers_sources})
target_include_directories(colli-peers PRIVATE .)
target_compile_definitions(colli-peers PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(colli-peers PRIVATE bench_judge bench_scenes colli_reading ${CMAKE_DL_LIBS} m)

if(NOT COLLI_PEERS)
    return()
endif()
enable_language(CXX)
add_custom_target(peers DEPENDS colli-peers subject)

# The script runs the modules that this list names.
set(module_list ${PROJECT_BINARY_DIR}/modules.txt)
file(WRITE ${module_list} "colli\n")

function(add_peer name)
    add_library(peer_${name} MODULE subjects/${name}.cpp)
    target_include_directories(peer_${name} PRIVATE ..)
    target_compile_features(peer_${name} PRIVATE cxx_std_17)
    target_link_libraries(peer_${name} PRIVATE ${ARGN})
    set_target_properties(peer_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/subject)
    add_dependencies(peers peer_${name})
    file(APPEND ${module_list} "${name}\n")
endfunction()

pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
if(bullet_FOUND)
    add_peer(bullet PkgConfig::bullet)
endif()

find_library(embree_library embree3)
if(embree_library)
    add_peer(embree ${embree_library})
endif()

# The flags are those that conda-forge's x86-64 build was made with, as they must be.
set(JOLT_PREFIX "" CACHE PATH "Where conda-forge's jolt-physics 5.5 is installed")
if(EXISTS ${JOLT_PREFIX}/lib/libJolt.so AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    add_peer(jolt ${JOLT_PREFIX}/lib/libJolt.so -pthread)
    target_sources(peer_jolt PRIVATE subjects/jolt_town.cpp)
    target_include_directories(peer_jolt SYSTEM PRIVATE ${JOLT_PREFIX}/include)
    target_compile_definitions(peer_jolt PRIVATE NDEBUG JPH_SHARED_LIBRARY
        JPH_CROSS_PLATFORM_DETERMINISTIC JPH_OBJECT_STREAM)
    target_compile_options(peer_jolt PRIVATE -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c)
endif()
