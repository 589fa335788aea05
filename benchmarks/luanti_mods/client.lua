-- Says when the player first stands on something, and tells the server of every frame.
local channel, standing = nil, false
minetest.register_globalstep(function()
    local player = minetest.localplayer
    if not player then return end
    channel = channel or minetest.mod_channel_join("frames")
    if channel:is_writeable() then channel:send_all("") end
    if standing then return end
    local under = minetest.get_node_or_nil(vector.add(player:get_pos(), {x = 0, y = -0.6, z = 0}))
    if under and under.name ~= "air" and under.name ~= "ignore" then
        standing = true
        minetest.log("action", "mark standing")
    end
end)
