include("${CMAKE_CURRENT_LIST_DIR}/colli-targets.cmake")

# In an install without the shared library, both names mean the static one.
if(NOT TARGET colli::colli)
    add_library(colli::colli INTERFACE IMPORTED)
    set_target_properties(colli::colli PROPERTIES INTERFACE_LINK_LIBRARIES colli::static)
endif()
