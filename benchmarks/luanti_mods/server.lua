-- Moves the camera once a frame, as the file `order` says: a mode, a view and a turn in degrees.
-- The modes are "load"; "hold", for a picture; and "walk".
-- `scene.json` has the path; and a biome, if the path is to be laid on Luanti's own land.
local folder = minetest.get_worldpath()

local function read(name)
    local file = assert(io.open(folder .. "/" .. name))
    local text = file:read("*a")
    file:close()
    return text
end

local function mark(...) minetest.log("action", "mark " .. table.concat({...}, " ")) end

local scene = minetest.parse_json(read("scene.json"))
local path, order, frame = scene.path, nil, 0
local THEIR_EYE = 1.47
-- It sends only what is in sight, which at its widest is half of all. Few frames leave it the CPU.
local WIDEST, LOADING_FPS, UNCAPPED = 160, 4, 1000

for name, definition in pairs(minetest.parse_json(read("nodes.json"))) do
    minetest.register_node(name, definition)
end

local function in_biome(x, z)
    for dx = -48, 48, 48 do for dz = -48, 48, 48 do
        local y = minetest.get_spawn_level(x + dx, z + dz)
        local data = y and minetest.get_biome_data({x = x + dx, y = y, z = z + dz})
        if not (data and minetest.get_biome_name(data.biome) == scene.biome) then return end
    end end
    return minetest.get_spawn_level(x, z)
end

local function find_biome()
    for ring = 0, 200 do for i = -ring, ring do for _, side in ipairs({-ring, ring}) do
        local y = in_biome(48 * i, 48 * side)
        if y then return vector.new(48 * i, y, 48 * side) end
    end end end
end

local function floor_near(spot)
    local function name(y) return minetest.get_node(vector.new(spot.x, y, spot.z)).name end
    local function clear(y) return not minetest.registered_nodes[name(y)].walkable end
    for y = spot.y + 6, spot.y - 6, -1 do
        if name(y):find("dirt") and clear(y + 1) and clear(y + 2) and clear(y + 3) then
            return y + 0.5
        end
    end
end

-- The path from there, if it is clear and has no step over a node.
local function laid_from(spot)
    local laid = {}
    for n, pose in ipairs(path) do
        local at = vector.offset(spot, pose.x - path[1].x, 0, pose.z - path[1].z)
        local y = floor_near(at)
        if not y or (n > 1 and math.abs(y - laid[n - 1].y) > 1) then return end
        laid[n] = {x = at.x, y = y, z = at.z, yaw = pose.yaw}
    end
    return laid
end

local function lay_path(spot)
    for ring = 0, 24 do for i = -ring, ring do for _, side in ipairs({-ring, ring}) do
        local laid = laid_from(vector.offset(spot, i, 0, side))
        if laid then return laid end
    end end end
    error("no clear path")
end

local ready = not scene.biome

minetest.register_on_generated(function() mark("generated") end)

minetest.register_on_joinplayer(function(player)
    minetest.set_timeofday(0.5)
    if not path then return end
    player:set_lighting({shadows = {intensity = 0.33}})
    if scene.biome then
        local spot = find_biome()
        player:set_pos(spot)
        minetest.emerge_area(spot:subtract(36), spot:add(36), function(_, _, left)
            if left == 0 then path, ready = lay_path(spot), true end
        end)
    end
end)

local function take(player, pose, yaw)
    player:set_pos(vector.offset(pose, 0, scene.eye - THEIR_EYE, 0))
    player:set_look_horizontal(yaw or pose.yaw)
end

minetest.mod_channel_join("frames")
minetest.register_on_modchannel_message(function(_, name)
    if not (path and ready) then return end
    local player, text = minetest.get_player_by_name(name), read("order")
    local mode, view, turn = text:match("(%a+) (%d+) (%d+)")
    local loading, yaw = mode == "load", path[1].yaw + math.rad(turn)
    if text ~= order then
        order, frame = text, 0
        minetest.settings:set("viewing_range", view)
        minetest.settings:set("profiler_print_interval", loading and 0.25 or 0)
        for _, key in ipairs({"fps_max", "fps_max_unfocused"}) do
            minetest.settings:set(key, loading and LOADING_FPS or UNCAPPED)
        end
        player:set_fov(loading and WIDEST or 0)
        player:set_look_vertical(0)
    end
    if loading then
        take(player, path[1], yaw)
        mark(mode, turn)
    elseif mode == "hold" then
        take(player, path[1], yaw)
        if frame == 4 then mark("held") end
    elseif frame <= #path then
        take(player, path[frame + 1] or path[#path])
        if frame == 0 or frame == #path then mark("clock", os.clock()) end
    end
    frame = frame + 1
end)
