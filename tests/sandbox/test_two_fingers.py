"""Windows 11 keeps three fingers for itself, so two must be enough."""


def test_the_thumb_that_jumps_also_looks(launch):
    player = launch("--play", "sandbox", "--set", "sandbox.view_distance=32")
    before = player.do(
        "tap 新建世界", "tap 创建", "touch 1 down 600 300", "touch 1 cancel 0 0", "wait 1"
    )
    x, y = player.center("jump")
    after = player.do(
        f"touch 1 down {x} {y}", "wait 0.1", f"touch 1 move {x - 100} {y}", "wait 0.1"
    )
    assert after["game"]["position"][2] > before["game"]["position"][2] + 0.5
    assert (after["game"]["heading"] - before["game"]["heading"]) % 360 > 10
