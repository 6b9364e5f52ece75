// The town in Jolt Physics 5.5: doors are kinematic bodies, and a solid walker has an inner body.
// The physics is never stepped, so Jolt is charged only for moving bodies and characters.
#include "jolt.h"
#include "subject_town.h"

#include <vector>

using namespace JPH;

namespace
{

enum : ObjectLayer { STILL, MOVING };

struct Town : JoltWorld {
    using JoltWorld::JoltWorld;
    TempAllocatorImpl scratch{1 << 20};
    RefConst<Shape> capsule = new CapsuleShape(TOWN_HEIGHT / 2 - TOWN_RADIUS, TOWN_RADIUS);
    std::vector<BodyID> boxes;
    std::vector<Ref<CharacterVirtual>> walkers;
};

Vec3 feet_of(const float centre[3]) { return to_vec(centre) - Vec3(0, TOWN_HEIGHT / 2, 0); }
Quat to_quat(const float q[4]) { return Quat(q[0], q[1], q[2], q[3]).Normalized(); }

void *create(const town_plan *plan)
{
    Town *town = new Town(1 + plan->box_count + plan->walker_count, 2);
    town->add_still(make_mesh(plan->xyz, plan->vertex_count, plan->indices, plan->triangle_count));
    for (uint32_t i = 0; i < plan->box_count; i++) {
        const town_box &box = plan->boxes[i];
        bool moves = i < plan->door_count;
        BodyCreationSettings body(
            new BoxShape(to_vec(box.half), 0.0f), to_vec(box.centre), to_quat(box.rotation),
            moves ? EMotionType::Kinematic : EMotionType::Static, moves ? MOVING : STILL);
        town->boxes.push_back(town->bodies().CreateAndAddBody(body, EActivation::DontActivate));
    }
    CharacterVirtualSettings settings =
        character_settings(town->capsule, TOWN_RADIUS, TOWN_HEIGHT / 2, DegreesToRadians(45));
    if (plan->solid) settings.mInnerBodyShape = town->capsule;
    settings.mInnerBodyLayer = MOVING;
    for (uint32_t i = 0; i < plan->walker_count; i++)
        town->walkers.push_back(new CharacterVirtual(&settings, feet_of(plan->homes + 3 * i),
                                                     Quat::sIdentity(), 0, &town->system));
    town->system.OptimizeBroadPhase();
    return town;
}

void destroy(void *town) { delete static_cast<Town *>(town); }

void move_door(void *handle, uint32_t door, const town_box *box)
{
    Town *town = static_cast<Town *>(handle);
    town->bodies().SetPositionAndRotation(town->boxes[door], to_vec(box->centre),
                                          to_quat(box->rotation), EActivation::DontActivate);
}

void place_walker(void *town, uint32_t walker, const float centre[3])
{
    CharacterVirtual &character = *static_cast<Town *>(town)->walkers[walker];
    character.SetPosition(feet_of(centre));
    character.SetLinearVelocity(Vec3::sZero());
}

void walk(void *handle, uint32_t walker, const float velocity[3], float centre[3])
{
    Town *town = static_cast<Town *>(handle);
    CharacterVirtual &character = *town->walkers[walker];
    CharacterVirtual::ExtendedUpdateSettings update;
    update.mWalkStairsStepUp = Vec3(0, TOWN_STEP_HEIGHT, 0);
    update.mStickToFloorStepDown = Vec3(0, -TOWN_STEP_HEIGHT, 0);
    bool on_ground = character.GetGroundState() == CharacterBase::EGroundState::OnGround;
    float rise = (on_ground ? 0 : character.GetLinearVelocity().GetY()) - TOWN_GRAVITY * TOWN_TICK;
    character.SetLinearVelocity(Vec3(velocity[0], rise, velocity[2]));
    character.ExtendedUpdate(TOWN_TICK, Vec3(0, -TOWN_GRAVITY, 0), update, {}, {}, {}, {},
                             town->scratch);
    character.GetCenterOfMassPosition().StoreFloat3(reinterpret_cast<Float3 *>(centre));
}

int ray(void *town, const float from[3], const float move[3])
{
    RayCastResult hit;
    const NarrowPhaseQuery &query = static_cast<Town *>(town)->system.GetNarrowPhaseQueryNoLock();
    return query.CastRay({to_vec(from), to_vec(move)}, hit);
}

int sweep(void *handle, const float from[3], const float move[3])
{
    Town *town = static_cast<Town *>(handle);
    return first_hit(town->system.GetNarrowPhaseQueryNoLock(), town->capsule, from, move) >= 0;
}

} // namespace

const subject_town *subject_describe_town(void)
{
    start_jolt();
    static const subject_town jolt = {create, destroy, move_door, place_walker, walk, ray, sweep};
    return &jolt;
}
