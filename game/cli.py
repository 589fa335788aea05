"""The command line, and what happens around the program: opening the profile, and crashes."""

import argparse
import datetime
import gc
import io
import os
import signal
import sys
import traceback
import unicodedata
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from game.engine.errors import PlayerError, explain
from game.engine.paths import FROZEN, Folders, unused_path
from game.engine.settings import Settings
from game.engine.storage import open_profile

if TYPE_CHECKING:
    from game.app import App

GAMES = ("sandbox", "handheld", "rogue", "pod", "words")


def _size(text: str) -> tuple[int, int]:
    from game.engine.window import LARGEST, SMALLEST

    width, _, height = unicodedata.normalize("NFKC", text).lower().replace("×", "x").partition("x")
    if not (width.strip().isdecimal() and height.strip().isdecimal()):
        raise argparse.ArgumentTypeError("应写成 1280x720 的样子")
    size = int(width), int(height)
    if not all(
        low <= side <= high for low, side, high in zip(SMALLEST, size, LARGEST, strict=True)
    ):
        raise argparse.ArgumentTypeError("应在 {}x{} 到 {}x{} 之间".format(*SMALLEST, *LARGEST))
    return size


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("fangcun", description="方寸：五个离线小游戏")
    add = parser.add_argument
    add("--play", type=str.lower, choices=GAMES, help="直接打开一个游戏")
    add("--seed", type=int, metavar="N", help="固定所有随机数，并填入新世界的种子")
    add("--data-dir", type=Path, metavar="DIR", help="存档文件夹")
    add("--size", type=_size, metavar="WxH", help="窗口大小")
    add("--fullscreen", action="store_true", help="全屏")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="只在这次改一项设置")
    add("--headless", action="store_true", help="不开窗口，在屏幕外绘制")
    add("--script", metavar="FILE", help="按脚本游玩；- 表示标准输入")
    return parser


def _folders(data_dir: Path | None) -> Folders:
    if data_dir:  # a run with its own folder keeps to it, in the file browser too
        return Folders(data_dir.resolve(), data_dir.resolve())
    data = platformdirs.user_data_path("fangcun", appauthor=False)
    return Folders(data, platformdirs.user_documents_path())


def _use_utf8() -> None:
    """Unlike `python`, a built program takes the C locale to mean ASCII file names."""
    if FROZEN and sys.getfilesystemencoding() == "ascii" and os.getenv("LC_ALL") != "C.UTF-8":
        os.execve(sys.executable, sys.argv, os.environ | {"LC_ALL": "C.UTF-8"})
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def main() -> None:
    _use_utf8()
    # Our arrays are small: BLAS threads would only spin. This must precede NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()  # starting up makes no garbage, and looking for it takes a tenth of the time
    arguments = _parser().parse_args()
    try:
        _run(arguments)
    except PlayerError as error:
        if sys.platform == "win32" and sys.stderr is None:  # double-clicked: there is no console
            from game.engine.system.windows import message_box

            message_box("方寸", str(error))
        sys.exit(str(error))


def _run(arguments: argparse.Namespace) -> None:
    from game.app import App, Launch

    folders = _folders(arguments.data_dir)
    launch = Launch(
        folders,
        arguments.play,
        arguments.seed,
        arguments.size,
        arguments.fullscreen,
        arguments.headless,
        scripted=arguments.script is not None,
    )
    with closing(open_profile(folders.profile)) as profile:
        settings = Settings(profile)
        for assignment in arguments.set:
            settings.override(assignment)
        app = App(launch, profile, settings)
        gc.freeze()
        gc.enable()
        try:
            if launch.scripted:
                _play_script(app, arguments.script)
            else:
                _play(app)
        except Exception as error:
            message = _after_failure(app, error)
            print(message, file=sys.stderr)
            if not (launch.scripted or launch.headless):
                app.show_crash(message)
            sys.exit(1)
        app.close()


def _play(app: "App") -> None:
    for request in (signal.SIGINT, signal.SIGTERM):
        signal.signal(request, lambda *_: app.window.quit())
    app.run()


def _play_script(app: "App", file: str) -> None:
    from game.engine.script import Script

    try:
        source = sys.stdin.fileno() if file == "-" else file
        lines = open(source, encoding="utf-8")  # noqa: PTH123, SIM115
    except OSError as error:
        raise PlayerError(f"无法读取脚本 {file}：{explain(error)}") from error
    with lines:
        Script(app).run(lines)


def _after_failure(app: "App", error: Exception) -> str:
    """Save what can be saved and write the log. Returns what to tell the player."""
    from game.engine.script import ScriptError

    saved = False
    with suppress(Exception):
        app.save()
        saved = app.services.profile.flush()
    with suppress(Exception):
        app.close()
    where, cause = (
        (f"{error}：", error.__cause__) if isinstance(error, ScriptError) else ("", error)
    )
    if isinstance(cause, PlayerError):
        return f"{where}{cause}"
    if isinstance(cause, UnicodeDecodeError) and where:
        return f"{where}脚本不是 UTF-8 编码，请另存为 UTF-8。"
    details = "".join(traceback.format_exception(cause))
    print(details, file=sys.stderr)
    progress = "进度已经保存。" if saved else "最近的进度可能没能保存。"
    logs = app.services.folders.logs
    try:
        logs.mkdir(parents=True, exist_ok=True)
        log = unused_path(logs / f"crash-{datetime.datetime.now():%Y%m%d-%H%M%S}.log")
        log.write_text(details, "utf-8")
    except OSError as failure:
        return f"{where}程序出错了。{progress}日志写不进去：{explain(failure)}。"
    return f"{where}程序出错了。{progress}日志在 {log}"
