"""A real Chinese input method, fcitx5, on X11."""

import subprocess
import time

import pytest

from tests.platform.live import eventually

pytestmark = pytest.mark.shipping

PROFILE = """
[Groups/0]
Name=Default
Default Layout=us
DefaultIM=pinyin
[Groups/0/Items/0]
Name=keyboard-us
[Groups/0/Items/1]
Name=pinyin
"""


@pytest.fixture
def fcitx(x_display, tmp_path):
    (folder := tmp_path / ".config" / "fcitx5").mkdir(parents=True)
    (folder / "profile").write_text(PROFILE)
    (folder / "config").write_text("[Behavior]\nActiveByDefault=True\n")
    env = x_display | {"HOME": str(tmp_path), "XMODIFIERS": "@im=fcitx", "LC_ALL": "C.UTF-8"}
    command = ["fcitx5", "--disable", "all", "--enable", "keyboard,xcb,xim,pinyin,punctuation"]
    with (
        (tmp_path / "log").open("w") as log,
        subprocess.Popen(command, env=env, stderr=log) as server,
    ):
        try:
            eventually(lambda: "Loaded addon pinyin" in (tmp_path / "log").read_text())
            yield server, env
        finally:
            server.terminate()


def test_it_types_into_fields_and_leaves_game_keys_alone(fcitx, open_bench):
    server, env = fcitx
    bench = open_bench("--size", "640x360", env=env).front()

    def press(*keys):
        time.sleep(0.4)
        bench.xdotool("key", "--delay", 80, *keys)

    press("Tab")
    for answer, keys in (("你好", (*"nihaoo", "BackSpace")), ("世界", "shijie")):
        bench.xdotool("keydown", "Return")  # pressed before the field exists, and let go after
        bench.until(lambda state: state["screen"] == "words.prompt")
        time.sleep(0.1)
        bench.xdotool("keyup", "Return")
        press(*keys, "space", "Return")
        bench.until(lambda state, answer=answer: state["game"]["answer"] == answer)
        time.sleep(0.4)

    bench.do("tap area")
    press("shift", *"ok")  # Shift switches to English, and is not left held
    bench.until(lambda state: (state["game"]["area"], state["game"]["down"]) == ("ok", []))
    press("shift")
    bench.do("tap record")
    press("w", "space")
    log = bench.until(lambda state: ["key", "space"] in state["game"]["log"])["game"]["log"]
    assert [key for kind, key, *_ in log if kind == "key"] == ["w", "space"]

    server.terminate()
    server.wait()
    bench.close()
