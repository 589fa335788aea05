"""邀请朋友: the code, and the host's say over each guest."""

from functools import partial

from game.engine.errors import PlayerError
from game.engine.text.fonts import Face
from game.engine.ui.canvas import CENTER
from game.engine.ui.controls.control import Button
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.controls.values import Dropdown
from game.engine.ui.dialogs.dialog import Dialog, alert, confirm
from game.engine.ui.layout import Column, Row
from game.engine.ui.theme import Tone
from game.engine.ui.widget import Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.host import Host, Invitation
from game.sandbox.client.ui.together.persona import PersonaForm, draw_portrait
from game.sandbox.common.guests import ROLE_NAMES, Persona, parse_role
from game.sandbox.storage.guests import Guest

ROLES = {role: name for role, name in ROLE_NAMES.items() if role != "host"}
ROLE_HELP = "访客只能参观；玩家可以挖掘、建造和开箱子；建造者还能用命令、建造工具和创造模式。"
NO_NETWORK = "这台电脑没有连着网络。连上 Wi-Fi 或手机热点，朋友才能加入。"


def _person(persona: Persona, note: str, *controls: Widget) -> Row:
    face = Drawing(lambda pen, area: draw_portrait(pen, area, persona.look)).sized(22, 24)
    return Row(face, Label(persona.name, wraps=False).growing(), Label(note, muted=True), *controls)


def ask_to_invite(screen: Widget, game: Host, client: Client) -> None:
    try:
        screen.push(InviteDialog(game, client, game.invite()))
    except PlayerError as error:
        alert(screen, "无法邀请朋友", str(error))


class InviteDialog(Dialog):
    def __init__(self, game: Host, client: Client, invitation: Invitation) -> None:
        self._game, self._client, self._invitation = game, client, invitation
        self._rows = Column()
        self._shown: object = None
        addresses = " 或 ".join(invitation.addresses[:3])
        where = f"朋友在“加入世界”里选这个世界，再输入邀请码。找不到的话，输入地址 {addresses}"
        body = Column(
            Label(lambda: invitation.code, size=36, face=Face.BOLD, align=CENTER),
            Label(where if invitation.addresses else NO_NETWORK, muted=True),
            self._rows,
        )
        buttons = (
            Button("结束邀请", self._end, name="end", tone=Tone.DANGER),
            Button("换邀请码", invitation.change_code, name="new_code"),
            Button("我的名字", self._rename, name="persona"),
        )
        super().__init__("邀请朋友", body, *buttons, cancel="返回", name="invite", span=34)
        self.set_focus(next(each for each in self.walk() if each.name == "close"))

    def step(self, dt: float) -> None:
        invitation = self._invitation
        guests = sorted(invitation.guests.items(), key=lambda each: not invitation.is_here(each[0]))
        shown = [(each.persona, each.removed, invitation.is_here(key)) for key, each in guests]
        if shown != self._shown:
            self._shown = shown
            help_ = Label(ROLE_HELP if guests else "还没有人来。", muted=True)
            self._rows.replace(*(self._row(*each) for each in guests), help_)

    def _row(self, key: str, guest: Guest) -> Row:
        invitation, name = self._invitation, guest.persona.name
        if guest.removed:
            allow = Button(
                "允许再来", partial(invitation.set_removed, key, False), name=f"allow.{name}"
            )
            return _person(guest.persona, "已请出", allow)
        role = Dropdown(
            name,
            ROLES,
            guest.role,
            lambda role: invitation.set_role(key, parse_role(role)),
            name=f"role.{name}",
        )
        warning = f"{name} 会断开，在你允许之前进不来，背包会留着。别忘了换邀请码。"
        ask = partial(
            confirm, self, "请出世界", warning, "请出", partial(invitation.set_removed, key, True)
        )
        remove = Button("请出", ask, name=f"remove.{name}")
        return _person(guest.persona, "" if invitation.is_here(key) else "不在", role, remove)

    def _rename(self) -> None:
        def finish() -> None:
            if self._game.take_persona(form.keep()):
                dialog.destroy()
            else:
                alert(dialog, "换个名字吧", "这个世界里已经有朋友用了这个名字。")

        form = PersonaForm(self._game.services.profile, self._client.company.me.persona, finish)
        done = Button("好", finish, name="done", tone=Tone.PRIMARY)
        dialog = self.push(
            Dialog("我的名字和模样", form, done, cancel="取消", name="persona", span=28)
        )

    def _end(self) -> None:
        end = partial(self.close_then, self._game.stop_inviting)
        if self._client.company.others:
            confirm(self, "结束邀请", "朋友们会断开，他们的东西都会存好。", "结束", end)
        else:
            end()


def company_dialog(client: Client) -> Dialog:
    """What a guest sees instead."""
    everyone = (client.company.me, *client.company.others)
    rows = (_person(each.persona, ROLE_NAMES[each.role]) for each in everyone)
    return Dialog(
        "一起玩的人", Column(*rows, Label(ROLE_HELP, muted=True)), cancel="返回", name="company"
    )
