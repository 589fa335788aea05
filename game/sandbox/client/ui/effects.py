"""Timed effects on the HUD and in the bag."""

from game.engine.geometry import Rect
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.display import Label, Live
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column
from game.sandbox.client.client import Client
from game.sandbox.client.ui.facts import duration, talisman_line
from game.sandbox.client.ui.icons import ICON, sign
from models_procedural.color import BLACK, WHITE, fade, rgb

CHIP, ROWS = (52, 18), 4
ENDING = 10  # seconds, from which it blinks
HARMFUL = rgb("#7a1810", 0.85)


class EffectChips(Live):
    """Harmful ones first, in columns that keep clear of the left thumb."""

    def __init__(self, client: Client) -> None:
        super().__init__()
        self._client = client

    def showing(self) -> object:
        return self._client.effects.seconds

    def paint(self, pen: Canvas) -> None:
        kinds, (width, height) = self._client.content.effects, CHIP
        active = sorted(self._client.effects.seconds, key=lambda each: not kinds[each[0]].harmful)
        for number, (key, left) in enumerate(active):
            effect, (column, row) = kinds[key], divmod(number, ROWS)
            x, y = column * (width + 2), row * (height + 2)
            alpha = 0.45 if left <= ENDING and left % 2 and not effect.harmful else 1
            pen.box(Rect(x, y, width, height), HARMFUL if effect.harmful else self.theme.glass)
            pen.box(Rect(x, y, 1.5, height), rgb(effect.colour))
            pen.image(sign(effect.icon), Rect(x + 3, y + 1, ICON, ICON), tint=fade(WHITE, alpha))
            pen.text(f"{left // 60}:{left % 60:02}", x + 21, y + height / 2, WHITE, shadow=BLACK)


class _EffectRow(Live):
    def __init__(self, client: Client, effect: str) -> None:
        super().__init__()
        self._client, self._key = client, effect
        self.sized(height=30)

    def showing(self) -> int:
        return dict(self._client.effects.seconds).get(self._key, 0)

    def paint(self, pen: Canvas) -> None:
        effect, left, theme = self._client.content.effects[self._key], self.showing(), self.theme
        theme.draw_well(pen, self.bounds)
        pen.image(sign(effect.icon), Rect(6, 7, ICON, ICON))
        pen.text(
            f"{effect.name}　{duration(left) if left else '已结束'}",
            28,
            8,
            theme.readable(rgb(effect.colour)),
        )
        pen.text(effect.note, 28, 22, theme.ink)


def effects_dialog(client: Client) -> Dialog:
    """What is at work on the player now."""
    status, items = client.status, client.items
    gear = [stack for stack in status.worn if stack and items[stack.item].worn]
    gear += [status.held] if status.held and not client.item.worn else []
    body = Column(*(_EffectRow(client, key) for key, _ in client.effects.seconds), gap=2)
    if not body.children:
        body.add(Label("现在没有状态。吃菜、喝茶、服丹都能得到。", muted=True))
    for stack in (stack for stack in gear if stack.talismans):
        body.add(Label(items[stack.item].name))
        for key, grade in stack.talismans:
            body.add(Label(talisman_line(client.content, key, grade), muted=True))
    return Dialog("状态", body, cancel="返回", name="effects", span=26)
