"""The real program with the three file browsers in the place of `words`.

Anything named `locked` refuses as a locked Windows drive or a protected macOS folder does: listing
it raises, and so does asking whether something in it exists.
"""

import dataclasses
import errno
import os
import sys

import game.app
from game.cli import main
from game.engine.game import Game
from game.engine.ui.controls.control import Button
from game.engine.ui.dialogs.files import FileBrowser, FolderBrowser, MultiFileBrowser
from game.engine.ui.layer import Screen
from game.engine.ui.layout import Column


class BrowserBench(Game):
    id = "words"

    def start(self):
        self.picked = None
        browsers = {
            "one": lambda: FileBrowser(screen, "一个", [".txt"], self.keep_one, purpose="one"),
            "save": lambda: FileBrowser(
                screen, "保存", [".txt"], self.keep_one, "笔记", purpose="s"
            ),
            "many": lambda: MultiFileBrowser(screen, "几个", [".png", ".jpg"], self.keep_all),
            "folder": lambda: FolderBrowser(screen, "文件夹", [".txt"], self.keep_one, purpose="f"),
        }
        buttons = (Button(name, lambda m=make: screen.push(m())) for name, make in browsers.items())
        screen = self.add(Screen("bench", Column(*buttons), size=(640, 360), snap=0.5))

    def keep_one(self, path):
        self.picked = str(path)

    def keep_all(self, paths):
        self.picked = [path.name for path in paths]

    def describe(self):
        return {"picked": self.picked}


def refusing(call):
    def guarded(path=".", *arguments, **options):
        if "locked" in str(path):
            raise PermissionError(errno.EACCES, "refused")
        return call(path, *arguments, **options)

    return guarded


if __name__ == "__main__":
    from game.catalog import CATALOG

    game.app.CATALOG = [
        dataclasses.replace(each, open=BrowserBench) if each.id == "words" else each
        for each in CATALOG
    ]
    os.scandir, os.stat, os.lstat = map(refusing, (os.scandir, os.stat, os.lstat))
    if refused := os.environ.get("DOCUMENTS"):
        sys.modules["game.cli"]._folders = lambda data: game.app.Folders(data, data / refused)
    main()
