"""The command line, and what happens around the program: the log, the profile, and failures.

Little is imported at the top, so that any other import's failure is told too.
"""

import argparse
import gc
import io
import logging
import os
import signal
import sys
import traceback
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from game.engine.diagnostics.run_log import ENDED, RunLog, take_untold_crash
from game.engine.errors import DriverError, PlayerError, ScriptError, explain
from game.engine.geometry import LARGEST, SMALLEST
from game.engine.paths import FROZEN, Folders

if TYPE_CHECKING:
    from game.app import App

GAMES = ("sandbox", "handheld", "rogue", "pod", "words")

log = logging.getLogger(__name__)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if sys.stderr is None:  # a Windows shortcut with a slip in it
            _tell_without_console(f"启动参数有误：{message}")
        super().error(message)


def _size(text: str) -> tuple[int, int]:
    import unicodedata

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
    parser = _Parser("fangcun", description="方寸：五个离线小游戏")
    add = parser.add_argument
    add("--play", type=str.lower, choices=GAMES, help="直接打开一个游戏")
    add("--seed", type=int, metavar="N", help="固定所有随机数，并填入新世界的种子")
    add("--data-dir", type=Path, metavar="DIR", help="存档文件夹")
    add("--size", type=_size, metavar="WxH", help="窗口大小")
    add("--fullscreen", action="store_true", help="全屏")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="只在这次改一项设置")
    add("--headless", action="store_true", help="不开窗口，在屏幕外绘制")
    add("--script", metavar="FILE", help="按脚本游玩；- 表示标准输入")
    add("--check", action="store_true", help="检查显卡和设备，打印诊断报告后退出")
    add("--serve", metavar="NAME", help="不开窗口，把这个名字的世界开放给局域网；没有就新建")
    add("--listen", metavar="HOST:PORT", help="--serve 在哪个地址等候")
    add("--join", metavar="HOST:PORT", help="直接加入别人开放的世界")
    add("--code", metavar="CODE", help="六位邀请码")
    add("--name", metavar="NAME", help="--join 时用的名字")
    return parser


def _arguments() -> argparse.Namespace:
    parser = _parser()
    given = parser.parse_args()
    if given.serve is not None and (given.join or given.script or given.play or given.check):
        parser.error("--serve 不能和 --join、--script、--play、--check 一起用")
    if given.join and (not given.code or given.play not in (None, "sandbox")):
        parser.error("--join 需要 --code，而且只用于方寸世界")
    serves = given.serve is not None
    if (
        (given.listen and not serves)
        or (given.name and not given.join)
        or (given.code and not (serves or given.join))
    ):
        parser.error("--listen 用于 --serve，--name 用于 --join，--code 用于这两者")
    return given


def _folders(data_dir: Path | None) -> Folders:
    if data_dir:  # a run with its own folder keeps to it, in the file browser too
        return Folders(data_dir.resolve(), data_dir.resolve())
    import platformdirs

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
    arguments = _arguments()
    run_log = RunLog(_logs_folder(arguments.data_dir))
    try:
        if arguments.serve is not None:
            status = _serve(arguments)
        else:
            status = _check(arguments) if arguments.check else _run(arguments, run_log)
    except Exception as error:
        status, message = 1, _describe(error, run_log, "方寸无法运行。")
        _print_error(message)
        if not (arguments.headless or arguments.script):
            _tell_without_console(message, run_log.path)
    log.info(ENDED)
    sys.exit(status)


def _logs_folder(data_dir: Path | None) -> Path | None:
    with suppress(Exception):  # `_run` meets the same failure, once there is a log for it
        return _folders(data_dir).logs
    return None


def _print_error(text: str) -> None:
    if sys.stderr:
        print(text, file=sys.stderr)


def _tell_without_console(message: str, file: Path | None = None) -> None:
    from game.engine.diagnostics.message_box import has_console, message_box

    if not has_console():
        message_box(message, file)


def _run(arguments: argparse.Namespace, run_log: RunLog) -> int:
    from game.app import App, Launch
    from game.engine.diagnostics.panda_log import panda_log
    from game.engine.saves.storage import open_profile
    from game.engine.settings import Settings

    folders = _folders(arguments.data_dir)
    launch = Launch(
        folders,
        "sandbox" if arguments.join else arguments.play,
        arguments.seed,
        arguments.size,
        arguments.fullscreen,
        arguments.headless,
        scripted=arguments.script is not None,
        options=arguments.join
        and {key: getattr(arguments, key) or "" for key in ("join", "code", "name")},
    )
    with closing(open_profile(folders.profile)) as profile:
        settings = Settings(profile)
        for assignment in arguments.set:
            settings.override(assignment)
        try:
            app = App(launch, profile, settings)
        finally:
            panda_log().drain()
        gc.freeze()
        gc.enable()
        try:
            if launch.scripted:
                _play_script(app, arguments.script)
            else:
                if crash := take_untold_crash(folders.logs):
                    app.tell_of_crash(crash)
                _play(app)
        except Exception as error:
            panda_log().drain()
            message = _describe(error, run_log, _save_after_failure(app))
            _print_error(message)
            if not (launch.scripted or launch.headless):
                _show_failure(app, message, run_log)
            return 1
        app.close()
    return 0


def _serve(arguments: argparse.Namespace) -> int:
    from game.sandbox.serving import serve

    gc.enable()
    data = _folders(arguments.data_dir).data
    serve(data, arguments.serve, arguments.listen, arguments.code, arguments.seed, arguments.set)
    return 0


def _check(arguments: argparse.Namespace) -> int:
    from game.engine.diagnostics.check import check
    from game.engine.diagnostics.report import REPORT_FILE

    folders = _folders(arguments.data_dir)
    report, passed = check(folders, arguments.set, arguments.headless)
    if sys.stdout:
        print(report, end="")
    else:
        (file := folders.logs / REPORT_FILE).write_text(report, "utf-8-sig")
        _tell_without_console(f"检查完了，报告在 {file}")
    return 0 if passed else 1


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


def _save_after_failure(app: "App") -> str:
    saved = False
    try:
        app.note_crash()
        app.save()
        saved = app.services.profile.flush()
    except Exception:
        log.exception("Saving after a failure")
    with suppress(Exception):
        app.close()
    return "进度已经保存。" if saved else "最近的进度可能没能保存。"


def _show_failure(app: "App", message: str, run_log: RunLog) -> None:
    try:
        app.show_crash(message)
    except Exception:
        log.exception("Showing a failure")
        _tell_without_console(message, run_log.path)


def _describe(error: Exception, run_log: RunLog, outcome: str) -> str:
    """Log a failure. Returns what to tell the player."""
    where, cause = (
        (f"{error}：", error.__cause__) if isinstance(error, ScriptError) else ("", error)
    )
    if where and isinstance(cause, UnicodeDecodeError):
        cause = PlayerError("脚本不是 UTF-8 编码，请另存为 UTF-8。")
    expected = isinstance(cause, PlayerError)
    message = f"{where}{cause}" if expected else f"{where}程序出错了。{outcome}"
    if isinstance(cause, ImportError):
        message += "程序的文件不全，请重新解压或安装，并看看是不是被杀毒软件删了。"
    log.critical("The program cannot go on", exc_info=cause)
    log.critical("%s", message)
    if where and expected and not isinstance(cause, DriverError):
        return message  # the script's own fault
    if not expected:
        _print_error("".join(traceback.format_exception(cause)))
    file = run_log.path if expected else run_log.keep_crash()
    message += "" if message.endswith("。") else "。"
    return message + (f"日志在 {file}" if file else "日志也写不进磁盘。")
