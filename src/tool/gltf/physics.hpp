#ifndef COLLI_TOOL_GLTF_PHYSICS_HPP
#define COLLI_TOOL_GLTF_PHYSICS_HPP

#include "tool/gltf/document.hpp"

namespace gltf
{

// Adds the colliders and triggers of KHR_physics_rigid_bodies and OMI_physics_body to the tree, and
// sets their nodes' `form`. The visible meshes that they replace get FORM_NONE.
void add_physics(Document &d);

} // namespace gltf

#endif
