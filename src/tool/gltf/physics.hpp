#ifndef COLLI_TOOL_GLTF_PHYSICS_HPP
#define COLLI_TOOL_GLTF_PHYSICS_HPP

#include "tool/gltf/document.hpp"

namespace gltf
{

// Gives the tree's nodes the colliders and triggers of KHR_physics_rigid_bodies and of
// OMI_physics_body. Such a node gets a `form`. So do the meshes that only draw it: FORM_NONE.
void add_physics(Document &d);

} // namespace gltf

#endif
