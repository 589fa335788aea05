"""Riding and marking the map in the real game, with each device."""

from tests.sandbox.test_play import NEAR, typed

TOUCH_TAP = ("touch 2 down 640 360", "touch 2 up 640 360")
DEVICES = {
    "keys": {
        "use": ["key mouse3"],
        "go": ["down w", "wait 1", "up w"],
        "leave": ["key shift"],
        "hold": ["key e"],
        "close": ["key escape"],
        "mark": ["key m", "down w", "wait 0.3", "up w", "key e", "wait 0.3", "key enter"],
    },
    "touch": {
        "use": TOUCH_TAP,
        "go": ["touch 1 down 160 570", "touch 1 move 160 502", "wait 1", "touch 1 up 160 502"],
        "leave": ["tap sneak"],
        "hold": ["tap bag"],
        "close": ["tap close"],
        "mark": ["tap map", "touch 2 down 900 300", "touch 2 up 900 300", "wait 0.3", "tap save"],
    },
    "pad": {
        "use": ["pad ltrigger 1", "wait 0.05", "pad ltrigger 0"],
        "go": ["pad left_y 1", "wait 1", "pad left_y 0"],
        "leave": ["pad face_b 1", "pad face_b 0"],
        "hold": ["pad face_y 1", "pad face_y 0"],
        "close": ["pad face_b 1", "pad face_b 0"],
        "mark": [
            *("pad back 1", "pad back 0", "pad left_y 1", "wait 0.6", "pad left_y 0"),
            *("pad face_y 1", "pad face_y 0", "wait 0.3", "pad face_a 1", "pad face_a 0"),
        ],
    },
}


def test_a_raft_is_launched_ridden_and_left_and_a_place_is_marked(launch):
    player = launch("--play", "sandbox", *NEAR)
    player.do("tap 新建世界", "tap 创建", *typed("mode creative", "tp 0.5 0.5 124", "give raft"))
    for number, act in enumerate(DEVICES.values()):
        z = 124 - 6 * number
        player.do(*typed(f"fill -9 -9 {z} 9 9 {z + 2} air"))
        pond = f"fill -9 -9 {z - 2} 9 9 {z - 1} stone", f"fill -8 -8 {z - 1} 8 8 {z - 1} water"
        player.do(*typed(*pond, f"fill 0 0 {z - 1} 0 0 {z - 1} stone", f"tp 0.5 0.5 {z}"))
        player.do("look 0 -2000", "look 0 950", "wait 0.2", *act["use"], "wait 0.4")
        boarded = player.do(*act["use"], "wait 0.1")
        assert boarded["game"]["riding"] == "raft", (number, boarded["screen"], boarded["texts"])
        moved = player.do(*act["go"], *act["hold"], "wait 0.3")
        assert moved["screen"] == "sandbox.chest" and "竹筏" in moved["texts"]
        assert moved["game"]["vehicles"][-1]["speed"] > 2
        assert player.do(*act["close"], "wait 0.2")["game"]["riding"] == "raft"
        end = player.do(*act["leave"], "wait 0.2", *act["mark"], "wait 0.2")["game"]
        assert (end["riding"], len(end["markers"])) == (None, number + 1)
        player.do(*act["close"])
    player.quit()
