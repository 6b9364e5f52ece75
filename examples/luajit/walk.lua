-- Walks a character over a floor and onto a lift, as a LÖVE or LÖVR game would.
-- Make colli.lua with declare.sh, and then: luajit walk.lua
local ffi = require("ffi")
local colli = require("colli")

local function check(status)
    if status < 0 then error(ffi.string(colli.status_text(status)), 2) end
    return status
end

-- Calls a function whose last argument receives a new handle.
local function create(kind, make, ...)
    local arguments, count = { ... }, select("#", ...)
    local handle = ffi.new("colli_" .. kind .. " *[1]")
    arguments[count + 1] = handle
    check(make(unpack(arguments, 1, count + 1)))
    return handle[0]
end

local corners = ffi.new("float[12]", { -9, 0, -9, -9, 0, 9, 9, 0, 9, 9, 0, -9 })
local indices = ffi.new("uint32_t[6]", { 0, 1, 2, 0, 2, 3 })
local triangles = colli.triangles({ vertices = corners, vertex_count = 4, indices = indices, triangle_count = 2 })
local floor = create("geometry", colli.mesh_create, triangles, nil, nil)
local world = create("world", colli.world_create, nil, nil)
check(colli.world_add(world, colli.collider({ geometry = floor }), nil))

local lift = { id = ffi.new("colli_id[1]"), placement = colli.transform({ position = { 4, 0, 0 } }) }
check(colli.world_add(world, colli.collider({ shape = colli.shape_box(1, 0.1, 1), placement = lift.placement,
    key = 7 }), lift.id))

local position, velocity = colli.vec3(0, 1, 0), colli.vec3(4, 0, 0)
local player = create("character", colli.character_create, world, colli.shape_capsule(0.3, 1.8), position, nil, nil)
local report = colli.character_get_report(player)

-- This would be love.update or lovr.update. It makes no garbage.
local function update(dt)
    if position.x > 4 then
        velocity.x = 0
        lift.placement.position.y = lift.placement.position.y + dt
        check(colli.world_move(world, lift.id[0], lift.placement))
    end
    check(colli.character_walk(player, velocity, 0, 20, dt, 0, position))
end

for _ = 1, 180 do update(1 / 60) end

local hit, down = colli.hit(), colli.vec3_scale(colli.vec3(0, 1, 0), -10)
assert(check(colli.world_ray(world, position, down, nil, hit)) == colli.HIT and hit.collider == lift.id[0])
assert(bit.band(report.flags, colli.ON_GROUND) ~= 0 and math.abs(position.y - 3) < 0.05)
-- What a server would send, and a look over the lift's edge.
local motion, landing = colli.character_motion(), colli.vec3()
check(colli.character_get_motion(player, motion))
assert(motion.ground_key == 7 and math.abs(motion.platform_velocity.y - 1) < 0.01)
assert(check(colli.character_try_move(player, colli.vec3(3, 0, 0), 1 / 60, 0, landing)) == colli.MISS)
print(("the lift took it to y = %.1f"):format(position.y))

colli.character_destroy(player)
colli.world_destroy(world)
colli.geometry_destroy(floor)
