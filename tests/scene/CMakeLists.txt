# Scenes as the colli command makes them.
foreach(name cost probe triangles)
    add_executable(scene_${name} ${name}.c)
    target_link_libraries(scene_${name} PRIVATE test_support colli_reading)
    set_target_properties(scene_${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()
add_test(NAME scene_triangles COMMAND scene_triangles)
foreach(name maps models)
    add_script_test(scene_${name} ${name}_test.sh)
endforeach()
