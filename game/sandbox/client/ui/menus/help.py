"""How to play."""

from game.engine.game import Game
from game.engine.input.keymap import EVERYWHERE, SHARED
from game.engine.ui.controls.display import Label
from game.engine.ui.controls.scroll import ScrollView
from game.engine.ui.controls.values import Tabs
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column, Row

TOUCH = (
    ("移动", "左下角的摇杆；推到圈外就是疾跑"),
    ("转视角", "在空白处滑动"),
    ("放置、使用", "点哪一格，就放在哪一格（点生物是攻击）"),
    ("转动", "拿着台阶、屋面、原木时，点右边的转动键换个摆法"),
    ("挖掘", "按住要挖的方块；不松手，滑到下一块接着挖"),
    ("准星", "想用准星瞄准，在“设置 → 操作 → 触屏瞄准”里换"),
    ("手札", "轻点左上角的目标"),
    ("进食、拉弓", "拿着食物或弓，长按屏幕"),
    ("打斗", "拿着兵器或有敌人靠近时，右边出现攻击、格挡、闪避三个按钮"),
    ("副手", "点快捷栏旁边的小格：放上火把或盾，再点就在两者之间换"),
    ("跳跃", "右下角的大按钮；一格高的坎会自动跳上去"),
    ("潜行", "点一下打开，再点一下关闭；潜行时不会从边缘掉下去"),
    ("营造", "创造模式的左上角：选区、屋顶等工具，还有撤销和重做"),
    ("飞行", "创造模式里连点两下跳跃；速度在背包的“天地”里调"),
    ("选取方块", "创造模式里点右上角的吸管，再点想要的方块"),
    ("快捷栏", "轻点选择；右边的小按钮丢出一个"),
    ("背包", "右上角；轻点拿放，拖动移动，长按拆分"),
    ("地图", "右上角；拖动平移，双指缩放，轻点做标记"),
    ("骑乘", "轻点车船或牲口坐上去，按潜行下来"),
    ("拍照", "在暂停菜单里；拖动取景"),
)
SURVIVAL = (
    ("开局", "砍树得到原木，做成木板和工作台，再做一把镐。左上角的目标会一步步带路。"),
    ("手札", "里面是全部目标，先做哪个都行。追踪一个，它就留在左上角；不想做的可以跳过。"),
    ("合成", "打开背包，在配方里选一样东西，点“制作”。站在工作台旁能做的更多。"),
    ("饥饿", "碗空了就该吃东西。吃饱时生命会慢慢恢复，太饿就跑不动了。"),
    ("黑夜", "怪物只在暗处出现。插上火把，或者上床睡到天亮。"),
    ("出招", "等准星下的小条满了再出手，连着几下就是连招；乱点打不疼。"),
    ("防守", "按住格挡能挡下正面的攻击，将中时才举起就是弹反；闪避的一瞬间不会受伤。"),
    ("死亡", "东西会留在原地的行囊里，永远不会消失，回去点一下就能取回。"),
    ("消遣", "掌机、复古触屏、街机和谜题板都能玩。有了成就，收起时就能领到奖杯和装饰。"),
    ("存档", "每五秒自动保存，还会自动备份。世界列表里可以恢复备份、复制、导出和导入。"),
)


class HelpDialog(Dialog):
    def __init__(self, game: Game) -> None:
        keymap = game.keymap
        keys = [("转视角", "移动鼠标，或方向键"), ("快捷栏", "数字键 1–9，或滚轮")]
        keys += [
            (binding.label, keymap.label(action))
            for action, binding in keymap.defaults.items()
            if not action.startswith(("slot_", "look_")) and not action.endswith("_slot")
        ]
        shared = game.services.keymaps[SHARED]
        keys += [("飞行", "创造模式里连按两下跳跃")]
        keys += [(shared.defaults[action].label, shared.label(action)) for action in EVERYWHERE]
        self._pages = {"keys": keys, "touch": TOUCH, "survival": SURVIVAL}
        self._rows = Column(gap=2)
        self._scroll = ScrollView(self._rows)
        first = "touch" if game.desktop.input.finger else "keys"
        tabs = Tabs(
            {"keys": "键盘鼠标", "touch": "触屏", "survival": "生存入门"}, first, self._show
        )
        body = Column(tabs, self._scroll.growing())
        super().__init__("操作说明", body, cancel="返回", name="help", span=38, tall=True)
        self._show(first)

    def _show(self, page: str) -> None:
        self._rows.replace(
            *(
                Row(Label(what, muted=True).sized(110), Label(how).growing(), align=0)
                for what, how in self._pages[page]
            )
        )
        self._scroll.scroll_to(0)
