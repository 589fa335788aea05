import contextlib
import os
import shutil
import subprocess

import pytest
from hypothesis import settings

from tests.player import Player, opengl_failure, unavailable

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


def pytest_configure(config):
    """All launches share one cache, which is not the developer's own."""
    os.environ.setdefault("FANGCUN_CACHE", str(config.rootpath / ".pytest_cache" / "fangcun"))


@pytest.fixture
def launch(tmp_path):
    """`launch("--play", "words")` starts the real program, headless, on this test's data folder."""
    if failure := opengl_failure():
        unavailable(f"no OpenGL: {failure}")
    with contextlib.ExitStack() as players:
        yield lambda *arguments, **options: players.enter_context(
            Player(*arguments, **{"data_dir": tmp_path / "data", **options})
        )


@pytest.fixture
def x_display():
    """The environment of a private X server, for tests in a real window."""
    for program in ("Xvfb", "xdotool"):
        if not shutil.which(program):
            unavailable(f"{program} is not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield os.environ | {"DISPLAY": f":{int(server.stdout.readline())}"}
        server.terminate()
