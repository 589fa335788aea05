"""信息: the conversations, and the thread of one."""

import math
from functools import partial

from game.engine.geometry import Rect
from game.engine.ui.canvas import CENTER, Canvas
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Label
from game.engine.ui.layout import Column
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Size, Widget
from game.pod.rules.chats import Thread
from game.pod.ui.cells import Cell, Group, Sheet, caption, device_theme_of
from game.pod.ui.page import App, AppPage, Bar, NavBar
from game.pod.ui.swipe import SwipeRow, offer_undo
from game.pod.ui.theme import BLUE, TARGET
from models_procedural.color import WHITE, fade, mix, rgb

WIDEST_BUBBLE = 380


class _Bubble(Widget):
    def __init__(self, mine: bool, content: Widget) -> None:
        super().__init__(content.anchored(0.5, 0.5))
        self._mine, self._content = mine, content
        self.anchored(float(mine), 0)

    def measure(self, room: float) -> Size:
        width, height = self._content.wanted(WIDEST_BUBBLE - 40)
        return width + 42, height + 24

    def arrange(self) -> None:
        self._content.place(self.bounds.inset(20, 12))

    def paint(self, pen: Canvas) -> None:
        theme, area = device_theme_of(self), self.bounds
        color = theme.accent if self._mine else theme.raised if theme.contrast else theme.panel
        pen.box(Rect(area.w - 30 if self._mine else 0, area.h - 30, 30, 30), color, radius=5)
        pen.box(area, mix(color, WHITE, 0.2), to=color, radius=28)


class _Dots(Widget):
    def measure(self, room: float) -> Size:
        return 60, 36

    def step(self, dt: float) -> None:
        self.repaint()

    def paint(self, pen: Canvas) -> None:
        for dot in range(3):
            glow = 0.6 + 0.4 * math.sin(self.clock.time * 8 - dot)
            pen.circle((10 + 20 * dot, 18), 7, fade(self.theme.muted, glow))


class _Conversation(AppPage):
    def __init__(self, app: App, name: str) -> None:
        self._conversations, self._with = app.system.conversations, name
        self._chat, self._thread = (
            self._conversations.chats[name],
            self._conversations.threads[name],
        )
        self._sheet, self._replies = Sheet(), Column(gap=0, padding=12)
        footer = Bar(self._replies).sized(height=2 * TARGET + 24)
        super().__init__(app, "messages.thread", NavBar(self._chat.name), self._sheet, footer)
        self._sheet.column.padding = 10
        self._typing = Widget()
        self._height, self._listed = 0.0, 0
        self._list()

    def describe(self) -> dict[str, object]:
        return {"beat": self._thread.beat, "endings": sorted(self._thread.endings)}

    def _list(self) -> None:
        self._sheet.column.replace()
        self._listed = 0
        for line in self._thread.lines:
            self._append(*line)
        self._go_on()

    def _append(self, mine: bool, text: str) -> None:
        self._listed += 1
        bubble = _Bubble(mine, Label(text, color=WHITE if mine else None))
        self._sheet.column.add(Widget(bubble))
        if self.parent and not self.system.calm:
            bubble.clock.tween(0.2, lambda share: bubble.pose(dy=24 * (1 - share)))

    def _go_on(self) -> None:
        chat, thread = self._chat, self._thread
        beat, line = chat.beats[thread.beat], thread.incoming(chat)
        self._conversations.store()
        if line:
            self._typing = self._sheet.column.add(Widget(_Bubble(False, _Dots())))
            self._replies.replace(Label("对方正在输入……", muted=True, align=CENTER).growing())
            return
        buttons = [
            Button(text, partial(self._reply, text), name=f"reply.{number}", tone=Tone.PRIMARY)
            for number, text in enumerate(beat.replies, 1)
        ] or [Button("从头再聊一次", self._restart, name="restart")]
        found = f"结局：{beat.ending}（{len(thread.endings)} / {len(chat.endings)}）"
        self._replies.replace(
            *[Label(found, align=CENTER).growing()][: bool(beat.ending)], *buttons
        )
        self.set_focus(buttons[0])

    def _reply(self, text: str) -> None:
        self._thread.reply(self._chat, text)
        self.system.chime("sent")
        self._append(True, text)
        self._go_on()

    def _restart(self) -> None:
        self._thread.restart(self._chat)
        self._list()

    def step(self, dt: float) -> None:
        """Show what has arrived, and keep the latest line in view."""
        self._conversations.watch(self._with)
        if arrived := self._thread.lines[self._listed :]:
            self._typing.destroy()
            for line in arrived:
                self._append(*line)
            self._go_on()
        view = self._sheet.view
        if view.limit != self._height:
            start, first, self._height = view.offset, not self._height, view.limit
            if first and view.limit > view.bounds.h / 4:
                view.scroll_to(view.limit)
            else:
                view.clock.tween(
                    0.2, lambda share: view.scroll_to(start + (view.limit - start) * share)
                )


class _Inbox(AppPage):
    def __init__(self, app: App) -> None:
        self._conversations, self._sheet = app.system.conversations, Sheet()
        self._lines = 0
        super().__init__(app, "messages", NavBar("信息"), self._sheet)

    def step(self, dt: float) -> None:
        if self._lines != (
            lines := sum(len(each.lines) for each in self._conversations.threads.values())
        ):
            self._lines = lines
            self.on_show()

    def on_show(self) -> None:
        chats = self._conversations.chats
        cells = Group(*(SwipeRow(self._cell(name), partial(self._clear, name)) for name in chats))
        self._sheet.fill(cells, caption("不同的回答，会走向不同的结局。"))

    def _clear(self, name: str) -> None:
        """The conversation starts again. The endings that were found stay found."""
        conversations = self._conversations
        chat, old = conversations.chats[name], conversations.threads[name]

        def put(thread: Thread) -> None:
            conversations.threads[name] = thread
            conversations.store()
            self.on_show()

        self.system.dismiss("messages", name)
        put(Thread(unread=False, endings=old.endings).restart(chat))
        offer_undo(self, f"已删除和{chat.name}的记录", partial(put, old))

    def _cell(self, name: str) -> Cell:
        chat, thread = self._conversations.chats[name], self._conversations.threads[name]

        def avatar(pen: Canvas, rect: Rect, _: Widget) -> None:
            pen.circle(
                rect.center, rect.w / 2, mix(rgb(chat.color), WHITE, 0.4), to=rgb(chat.color)
            )
            if thread.unread:
                pen.circle((rect.right - 8, rect.y + 8), 11, BLUE, border=3, border_color=WHITE)
            pen.emoji(chat.avatar, rect.inset(15))

        def read() -> None:
            self.app.open(_Conversation(self.app, name))

        value = "未读" if thread.unread else f"结局 {len(thread.endings)} / {len(chat.endings)}"
        last = thread.lines[-1][1]
        return Cell(
            chat.name, read, name=f"chat.{name}", note=last, value=value, picture=avatar, bold=True
        )


class MessagesApp(App):
    def start(self) -> None:
        self.open(_Inbox(self))

    def follow(self, link: str) -> None:
        self.unwind()
        if link in self.system.conversations.chats:
            self.open(_Conversation(self, link))
