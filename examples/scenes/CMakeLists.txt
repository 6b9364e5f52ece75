# These bake their levels as they are built. A cross build makes them if COLLI_COMMAND is set.
if(NOT TARGET colli_tool AND NOT COLLI_COMMAND)
    return()
endif()

add_executable(map_level map_level.c)
target_link_libraries(map_level PRIVATE colli::static)
colli_bake(map_level vault.map OUTPUT vault_map.h OPTIONS --scene)
add_test(NAME example_map_level COMMAND map_level)
set_tests_properties(example_map_level PROPERTIES
    PASS_REGULAR_EXPRESSION "the gate opens.*at the exit .* 156 units up, on carpet")

add_executable(gltf_level gltf_level.c)
target_link_libraries(gltf_level PRIVATE colli::static)
colli_bake(gltf_level vault.gltf OUTPUT vault.colli OPTIONS --scene)
add_test(NAME example_gltf_level COMMAND gltf_level vault.colli)
set_tests_properties(example_gltf_level PROPERTIES
    PASS_REGULAR_EXPRESSION "Door moves.*on iron.*Lift moves.*on stone.*on to the cellar")
