// What Jolt's two subjects share.
#ifndef COLLI_PEERS_JOLT_H
#define COLLI_PEERS_JOLT_H

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

inline void start_jolt()
{
    if (JPH::Factory::sInstance) return;
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
}

inline JPH::Vec3 to_vec(const float v[3]) { return JPH::Vec3(v[0], v[1], v[2]); }

// Each layer of objects has a tree of its own in the broadphase, and all layers collide.
struct JoltWorld : JPH::BroadPhaseLayerInterface {
    JPH::uint layer_count;
    JPH::ObjectVsBroadPhaseLayerFilter broad_filter;
    JPH::ObjectLayerPairFilter pair_filter;
    JPH::PhysicsSystem system;

    JoltWorld(JPH::uint most_bodies, JPH::uint layers) : layer_count(layers)
    {
        system.Init(most_bodies, 1, 1, 1, *this, broad_filter, pair_filter);
    }

    JPH::uint GetNumBroadPhaseLayers() const override { return layer_count; }

    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override
    {
        return JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer));
    }

    JPH::BodyInterface &bodies() { return system.GetBodyInterfaceNoLock(); }

    JPH::BodyID add_still(const JPH::Shape *shape)
    {
        JPH::BodyCreationSettings body(shape, JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                       JPH::EMotionType::Static, 0);
        return bodies().CreateAndAddBody(body, JPH::EActivation::DontActivate);
    }
};

// Null if Jolt refuses it.
inline JPH::RefConst<JPH::Shape> make_mesh(const float *xyz, uint32_t vertex_count,
                                           const uint32_t *indices, uint32_t triangle_count)
{
    JPH::VertexList vertices;
    JPH::IndexedTriangleList triangles;
    vertices.reserve(vertex_count);
    triangles.reserve(triangle_count);
    for (const float *p = xyz; p < xyz + 3 * vertex_count; p += 3)
        vertices.emplace_back(p[0], p[1], p[2]);
    for (const uint32_t *i = indices; i < indices + 3 * triangle_count; i += 3)
        triangles.emplace_back(i[0], i[1], i[2], 0);
    JPH::MeshShapeSettings settings(std::move(vertices), std::move(triangles));
    settings.mMaxTrianglesPerLeaf = 4; // the documented choice for speed
    JPH::Shape::ShapeResult mesh = settings.Create();
    return mesh.HasError() ? nullptr : mesh.Get().GetPtr();
}

// The fraction at which a swept shape first meets `target`, or -1.
template <class Target>
float first_hit(const Target &target, const JPH::Shape *shape, const float from[3],
                const float move[3])
{
    JPH::RShapeCast cast(shape, JPH::Vec3::sOne(), JPH::RMat44::sTranslation(to_vec(from)),
                         to_vec(move));
    JPH::ShapeCastSettings settings;
    settings.mUseShrunkenShapeAndConvexRadius = true; // exact for these shapes, and faster
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> hits;
    target.CastShape(cast, settings, to_vec(from), hits);
    return hits.HadHit() ? JPH::Clamp(hits.mHit.mFraction, 0.0f, 1.0f) : -1.0f;
}

inline JPH::CharacterVirtualSettings character_settings(const JPH::Shape *shape, float radius,
                                                        float half_height, float max_slope)
{
    JPH::CharacterVirtualSettings settings;
    settings.mShape = shape;
    settings.mShapeOffset = JPH::Vec3(0, half_height, 0); // the position is at the feet
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -radius);
    settings.mMaxSlopeAngle = max_slope;
    settings.mEnhancedInternalEdgeRemoval = true; // smooths seams, at some cost in time
    return settings;
}

#endif
