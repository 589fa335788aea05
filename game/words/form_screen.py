"""The frame of the editor and the print screen: two cards side by side, or under tabs."""

from collections.abc import Callable, Mapping, Sequence

from game.engine.geometry import Rect
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.values import Tabs
from game.engine.ui.layout import Column, Row
from game.engine.ui.widget import Size, Widget
from game.words.playing.readouts import Heading
from game.words.scenery import Scenery
from game.words.style import Card, IconButton, WordsScreen, is_wide

WIDEST, WIDEST_ALONE = 1700, 900
SIDE_BY_SIDE = 1400  # the least width for both cards
ACTION_WIDTH = 280


class FormScreen(WordsScreen):
    """`sheets` maps an id to its tab's title and its card. `below` go under the cards."""

    def __init__(
        self,
        name: str,
        title: str,
        sheets: Mapping[str, tuple[str, Card]],
        actions: Sequence[Button],
        *below: Widget,
        back: Callable[[], object],
    ) -> None:
        self._cards = {key: card.growing() for key, (_, card) in sheets.items()}
        titles = {key: text for key, (text, _) in sheets.items()}
        self._tabs = Tabs(titles, next(iter(sheets)), lambda _: self._turn_page())
        self._heading = Heading(title)
        self._header = Row(IconButton("返回", "back", back, name="back"), self._heading.growing())
        self._actions = Row(*(action.growing() for action in actions))
        body = Row(*self._cards.values()).growing()
        self._column = Column(self._header, self._tabs, body, *below, self._actions, padding=18)
        super().__init__(name, Scenery(Widget(self._column)), back=back)

    def smallest_size(self, offered: Rect) -> Size:
        return super().smallest_size(offered) or (640, 1000)

    def set_subtitle(self, text: str) -> None:
        self._heading.subtitle = text
        self._heading.repaint()

    def on_resize(self) -> None:
        area = self.bounds
        wide, both = is_wide(area), self._side_by_side
        width = min(area.w, WIDEST if wide else WIDEST_ALONE)
        self._column.sized(width, area.h).anchored(0.5, 0)
        self._tabs.visible = not both
        self._actions.sized(ACTION_WIDTH * len(self._actions.children) if wide else None)
        (self._header if wide else self._column).add(self._actions)
        self._turn_page()

    @property
    def _side_by_side(self) -> bool:
        return is_wide(self.bounds) and self.bounds.w >= SIDE_BY_SIDE

    def _turn_page(self) -> None:
        for key, card in self._cards.items():
            card.visible = self._side_by_side or key == self._tabs.value
