"""加入世界: the worlds nearby, and the way in."""

from functools import partial

from game.engine.geometry import Rect
from game.engine.ui.canvas import Canvas
from game.engine.ui.controls.control import Button, Control
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.field import TextField
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.dialogs.backup_list import WARNING
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Look, Tone
from game.sandbox.client.ui.host import Host, NearbyWorld
from game.sandbox.client.ui.menus.worlds import ROW, thumbnail_texture
from game.sandbox.client.ui.together.persona import PersonaForm, saved_persona
from game.sandbox.common.guests import LOOKS, MOST_PLAYERS, Persona, one_line

LAST_ADDRESS = "sandbox/last_address"
SEARCHING = "正在寻找附近的世界…\n请房主在暂停菜单里点“邀请朋友”。"
NOTHING_FOUND = (
    "还没有找到。两台电脑要连着同一个网络，房主的防火墙要允许方寸。"
    "有的公共 Wi-Fi 不让电脑互相看见，可以改用手机热点，或者输入房主那里显示的地址。"
)
HOPEFUL_SECONDS = 6


class _WorldRow(Control):
    def __init__(self, game: Host, world: NearbyWorld, list_: Dialog) -> None:
        super().__init__(one_line(world.name), lambda: list_.push(CodeDialog(game, world)))
        self._world, self._picture = world, thumbnail_texture(world.picture)
        self.sized(height=ROW - 2)

    def paint(self, pen: Canvas) -> None:
        theme, area, world, frame = self.theme, self.bounds, self._world, Rect(3, 3, 74, 42)
        theme.draw_well(
            pen, area, theme.raised if self.look is not Look.READY or self.ringed else None
        )
        pen.box(frame, theme.raised)
        if self._picture:
            pen.image(self._picture, frame)
        pen.text(self.text, 84, 10, theme.ink, width=area.w - 90)
        host = f"{one_line(world.host)} · " if world.host else ""
        pen.text(f"{host}{world.players}/{MOST_PLAYERS} 人", 84, 24, theme.muted, width=area.w - 90)
        if world.same_version:
            pen.text(world.address, 84, 38, theme.muted, width=area.w - 90)
        else:
            pen.text("版本和你的不一样", 84, 38, theme.readable(WARNING))


class JoinDialog(Dialog):
    def __init__(self, game: Host) -> None:
        self._game, self._search = game, game.search()
        self._worlds: list[NearbyWorld] = []
        self._hint, self._rows = Label(SEARCHING, muted=True), Column(padding=2)
        typed = Button("输入地址", lambda: self.push(CodeDialog(game, None)), name="address")
        body = Column(self._hint, ScrollView(self._rows).growing())
        super().__init__("加入世界", body, typed, cancel="返回", name="join", span=30, tall=True)
        self.cleanup.callback(self._search.close)
        self.clock.after(HOPEFUL_SECONDS, partial(setattr, self._hint, "text", NOTHING_FOUND))

    def step(self, dt: float) -> None:
        if (worlds := list(self._search.worlds())) != self._worlds:
            self._worlds, self._hint.visible = worlds, not worlds
            self._rows.replace(*(_WorldRow(self._game, each, self) for each in worlds))
            if worlds:
                self.set_focus(self._rows.children[0])


class CodeDialog(Dialog):
    """With no `world`, it asks for the address too."""

    def __init__(
        self,
        game: Host,
        world: NearbyWorld | None,
        address: str = "",
        persona: Persona | None = None,
    ) -> None:
        self._game, profile, rng = game, game.services.profile, game.services.random("persona")
        known = world.address if world else address or profile.load(LAST_ADDRESS, str) or ""
        field = partial(TextField, submit=self._join, latin=True)
        self._address = field(known, name="host_address", hint="如 192.168.1.5", limit=32)
        self._code = field(
            name="code", hint="房主那里显示的六位邀请码", limit=16, change=self._capitalise
        )
        stranger = Persona(f"旅人{rng.randrange(10, 100)}", rng.randrange(1, LOOKS))
        self._persona = PersonaForm(
            profile, persona or saved_persona(profile) or stranger, self._join
        )
        where = Row(Label("地址"), self._address.growing())
        where.visible = world is None
        body = Column(where, Row(Label("邀请码"), self._code.growing()), self._persona)
        join = Button("加入", self._join, name="enter", tone=Tone.PRIMARY)
        title = f"加入“{one_line(world.name)}”" if world else "按地址加入"
        super().__init__(title, body, join, cancel="取消", name="code", span=28)
        self.set_focus(self._code if known else self._address)

    def _capitalise(self, code: str) -> None:
        """So that it looks as it does on the host's screen."""
        if code.isascii() and code != code.upper():
            caret, self._code.value = self._code.draft.caret, code.upper()
            self._code.move(caret)

    def _join(self) -> None:
        self._game.services.profile.save({LAST_ADDRESS: self._address.value})
        self._game.join_world(self, self._address.value, self._code.value, self._persona.keep())


class RejoinDialog(Dialog):
    """It stays open if the try fails, since a network may take a while to come back.

    A host who has opened the world anew has another code.
    """

    def __init__(self, game: Host, reason: str, address: str, code: str, persona: Persona) -> None:
        join = partial(game.join_world, self, address, code, persona)
        buttons = (
            Button(
                "输入新邀请码",
                lambda: self.push(CodeDialog(game, None, address, persona)),
                name="new_code",
            ),
            Button("重新加入", join, name="rejoin", tone=Tone.PRIMARY),
        )
        body = Label(reason, muted=True)
        super().__init__("已离开这个世界", body, *buttons, cancel="知道了", name="alert", span=28)
