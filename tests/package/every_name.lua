-- Reads lines of "size TYPE N", "value CONSTANT N" and "function NAME", and holds colli.lua to them.
local ffi = require("ffi")
local colli = require("colli")

local counts = { size = 0, value = 0, ["function"] = 0 }
for line in io.lines() do
    local kind, name, number = line:match("^(%a+) (%S+) ?(.*)")
    if kind == "size" then assert(ffi.sizeof(colli[name]) == tonumber(number), line) end
    if kind == "value" then assert(math.abs(colli[name] - number) <= 1e-7 * math.abs(number), line) end
    if kind == "function" then assert(type(colli[name]) == "cdata", line) end
    counts[kind] = counts[kind] + 1
end
for kind, count in pairs(counts) do assert(count > 20, "too few of: " .. kind) end

-- Structs pass by value, both ways.
local x, y = colli.vec3_make(2, 0, 0), colli.vec3_make(0, 3, 0)
assert(colli.vec3_cross(x, y).z == 6 and colli.vec3_dot(colli.vec3_along(x, y, 2), y) == 18)
assert(colli.plane_distance(colli.plane({ 0, 1, 0 }, 1), y) == 2)
assert(colli.shape_cylinder(1, 5).half.y == 2.5 and colli.shape_triangle(x).kind == colli.SHAPE_TRIANGLE)
