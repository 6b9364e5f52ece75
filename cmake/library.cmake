# The library: colli::static, and colli::colli, which is shared where that is built.
file(GLOB library_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*/*.c)

# Each of these options is also a macro, which the one-file build takes.
option(COLLI_LEAN "Leave out all that the COLLI_NO_ options name" OFF)
option(COLLI_NO_GENERAL_SHAPES "Leave out cylinders, ellipsoids, hulls and lone triangles" OFF)
option(COLLI_NO_RAYS "Leave out rays" OFF)
option(COLLI_NO_INDEX "Leave out the world's index, and look at every collider" OFF)
option(COLLI_NO_CACHE "Leave out each character's cache of nearby pieces" OFF)
option(COLLI_NO_RECORDING "Leave out recording" OFF)
option(COLLI_AVX2 "Use AVX2, which the CPU must then have; the bits stay the same" OFF)
option(COLLI_ASSERTS "Check the library's own reasoning; always on under a sanitizer" OFF)
if("${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_RELEASE}" MATCHES "-fsanitize=")
    set(COLLI_ASSERTS ON)
endif()
set(colli_macros)
foreach(name LEAN NO_GENERAL_SHAPES NO_RAYS NO_INDEX NO_CACHE NO_RECORDING ASSERTS)
    if(COLLI_${name})
        list(APPEND colli_macros COLLI_${name})
    endif()
endforeach()

# These follow a parent project's flags, and so overrule them. -fno-fast-math resets the others,
# so SHELL: keeps CMake from dropping them as repeats.
if(MSVC)
    set(exact_floats /fp:precise)
elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    set(exact_floats "SHELL:-fno-fast-math -ffp-contract=off -fno-math-errno"
        $<$<C_COMPILER_ID:GNU>:-fexcess-precision=standard>)
    set(code_layout -ffunction-sections -fdata-sections
        $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    # GCC pairs up like operations on x and y at -O2 but not at -Os, where it saves 6% on x86-64.
    list(APPEND code_layout
        $<$<AND:$<C_COMPILER_ID:GNU>,$<CONFIG:MinSizeRel>>:-ftree-slp-vectorize>)
    if(NOT CMAKE_C_FLAGS MATCHES "(^| )-O")
        list(APPEND code_layout $<$<CONFIG:>:-O2>)
    endif()
endif()

if(COLLI_AVX2)
    list(APPEND code_layout $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2$<SEMICOLON>-mbmi>)
endif()

function(colli_add_objects name exported)
    add_library(${name} OBJECT ${library_sources})
    set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF
        C_VISIBILITY_PRESET hidden)
    target_include_directories(${name} PRIVATE include src)
    target_compile_options(${name} PRIVATE ${exact_floats} ${code_layout} ${library_warnings})
    target_compile_definitions(${name} PRIVATE ${colli_macros})
    if(NOT COLLI_SIMD)
        target_compile_definitions(${name} PRIVATE COLLI_NO_SIMD)
    endif()
    if(exported)
        target_compile_definitions(${name} PRIVATE COLLI_BUILD_SHARED)
        set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
endfunction()

function(colli_add_library name kind objects export_name)
    add_library(${name} ${kind} $<TARGET_OBJECTS:${objects}>)
    add_library(colli::${export_name} ALIAS ${name})
    set_target_properties(${name} PROPERTIES OUTPUT_NAME colli EXPORT_NAME ${export_name})
    target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    if(NOT MSVC)
        target_link_libraries(${name} PUBLIC m)
    endif()
endfunction()

# Both libraries share their objects, but on Windows a program would export a DLL's functions too.
if(COLLI_SHARED AND WIN32)
    colli_add_objects(colli_objects OFF)
    colli_add_objects(colli_dll_objects ON)
    colli_add_library(colli_shared SHARED colli_dll_objects colli)
    if(MSVC)
        set_target_properties(colli_shared PROPERTIES ARCHIVE_OUTPUT_NAME colli_dll)
    endif()
elseif(COLLI_SHARED)
    colli_add_objects(colli_objects ON)
    colli_add_library(colli_shared SHARED colli_objects colli)
else()
    colli_add_objects(colli_objects OFF)
endif()
colli_add_library(colli_static STATIC colli_objects static)

if(NOT COLLI_SHARED)
    add_library(colli::colli ALIAS colli_static)
    return()
endif()
set_target_properties(colli_shared PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # Linked with fast math, a library would turn off denormals for the whole process.
    target_link_options(colli_shared PRIVATE -fno-fast-math
        LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/colli.map)
    set_target_properties(colli_shared PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/colli.map)
endif()
