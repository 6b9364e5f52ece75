# Settings for colli's own builds. A project that includes colli keeps its own.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()
# CMake's own choice is -O3, which makes larger code.
string(REPLACE "-O3 -DNDEBUG" "-O2" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    # Scenes and tests are as exact as the library, so that they can compare bits.
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -ffp-contract=off
        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
    add_compile_definitions(COLLI_CHECK_ARGUMENTS)
    set(library_warnings -Wdouble-promotion -Wundef)
endif()
