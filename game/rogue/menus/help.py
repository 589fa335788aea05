"""The help."""

from game.engine.input.keymap import Keymap
from game.engine.text.fonts import Face
from game.engine.ui.controls.display import Label
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column, Flow, Row
from game.rogue import look

KEY_WIDTH = 190
HELP = {
    "触屏": "左右拖动移动，点按旋转，向下拖动软降，向下快划直落，向上划暂存。也可以用屏幕按键。",
    "经典模式": "填满一行就消除。每消 10 行升一级，方块落得更快，得分也随等级成倍增加。",
    "竞速": "消完 40 行比用时，或两分钟比分数。T 旋、背靠背和全消都有加分。最佳的一局可以回放。",
    "Rogue 模式": (
        "每一关是一个妖怪，消行的得分就是对它的伤害。T 旋、背靠背和全消都打得更重。"
        "每个妖怪有一条自己的规矩，写在它的下方。闯过 12 关即通关，方块堆到顶则失败；"
        "棋盘会带到下一关。"
    ),
    "出招与化解": (
        "妖怪会预告下一招和它的攻势。每落一个方块算一步，每过 3 秒也算一步。"
        "出招前，双消、三消化解 1 点，四消 3 点，旋入或 5 连以上再多 1 点，全消全部化解；"
        "剩下的先由护盾抵消。打得太久，妖怪会发怒，一招比一招重。"
    ),
    "强化": (
        "每升一级，从三张强化里选一张，也可以重抽、放逐一张，或跳过换铜钱。"
        "栏位有限，满了就得换掉一张。爆破、连击、四消、回旋、镇岳、招财六个流派，"
        "选过的会更常出现；特定的两张凑齐后会出现进化。诅咒有好处，也有代价。"
    ),
}


def _heading(text: str) -> Label:
    return Label(text, color=look.CYAN, face=Face.BOLD)


def help_dialog(keymap: Keymap) -> Dialog:
    keys = (
        Row(
            Label(binding.label, muted=True, size=18).sized(72),
            Label(keymap.label(action), size=18),
        ).sized(KEY_WIDTH)
        for action, binding in keymap.defaults.items()
    )
    page = Column(_heading("键盘"), Flow(*keys, gap=4), gap=6)
    for title, text in HELP.items():
        page.add(_heading(title))
        page.add(Label(text, size=18))
    return Dialog("帮助", page, cancel="返回", name="help", span=44)
