"""The pause menu, which also says how to play."""

from collections.abc import Callable, Mapping

from game.engine.input.events import Action
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column, Grid, Row
from game.engine.ui.theme import Tone
from game.words.playing.layout import TOOLS

HELP = (
    ("🔍", "每个表情是一个英文单词，横着、竖着、斜着藏，也可能倒着写。"),
    ("👆", "从单词的一头拖到另一头，或者先后点一下两头。"),
    ("⌨️", "也可以用方向键移动，在两头各按一次空格。"),
    ("💡", "先点一个表情再点“提示”，就只提示它。"),
)


class PauseDialog(Dialog):
    """It repeats the tools, because a gamepad has no Tab to reach them with."""

    def __init__(
        self,
        resume: Callable[[], object],
        commands: Mapping[str, Callable[[], object]],
        leave_label: str,
    ) -> None:
        def tool(name: str, text: str) -> Button:
            return Button(text, lambda: (resume(), commands[name]()), name=name)

        lines = (
            Row(Label(icon), Label(text, size=24, muted=True).growing()) for icon, text in HELP
        )
        tools = Grid(3, *(tool(name, text) for name, text, *_ in TOOLS), gap=12)
        body = Column(tools, *lines)
        leave = Button(leave_label, commands["back"], name="back")
        go_on = Button("继续", resume, name="resume", tone=Tone.PRIMARY)
        super().__init__("已暂停", body, leave, go_on, name="paused", span=26)
        self.back = self._resume = resume

    def on_action(self, action: Action) -> bool:
        if action.id == "pause" and action.pressed:
            self._resume()
        return action.id == "pause" or super().on_action(action)
