# Each NAME_fuzz.c is a libFuzzer target for ./dev fuzz. Other builds only compile it.
# A "Sources:" line in its opening comment names more files to build with it, from the root.
file(GLOB fuzz_sources CONFIGURE_DEPENDS *_fuzz.c)
foreach(source ${fuzz_sources})
    get_filename_component(name ${source} NAME_WE)
    if(COLLI_FUZZ)
        file(STRINGS ${source} line REGEX "Sources: ")
        string(REGEX MATCHALL "[a-z_/]+\\.c" more_sources "${line}")
        list(TRANSFORM more_sources PREPEND ${PROJECT_SOURCE_DIR}/)
        add_executable(${name} ${source} ${more_sources})
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
        set_target_properties(${name} PROPERTIES
            RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    else()
        add_library(${name} OBJECT ${source})
    endif()
    target_compile_definitions(${name} PRIVATE _GNU_SOURCE)
    target_link_libraries(${name} PRIVATE test_support bench_scenes)
endforeach()
