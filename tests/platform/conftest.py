import contextlib

import pytest

from tests.platform.live import Bench
from tests.player import opengl_failure, unavailable


@pytest.fixture
def open_bench(tmp_path):
    if failure := opengl_failure():
        unavailable(f"no OpenGL: {failure}")
    with contextlib.ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(
            Bench(*arguments, **{"data_dir": tmp_path / "data", **options})
        )


@pytest.fixture
def bench(open_bench):
    """The workbench on scripted time. No display means no system clipboard to disturb."""
    return open_bench("--headless", "--script", "-", env={"DISPLAY": "", "WAYLAND_DISPLAY": ""})


@pytest.fixture
def window(x_display, open_bench):
    return lambda *arguments, **env: open_bench(*arguments, env=x_display | env).front()
