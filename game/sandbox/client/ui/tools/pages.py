"""Each tool's page in the toolbox: what it can do, and its settings."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from game.engine.ui.controls.control import Button, RepeatButton
from game.engine.ui.controls.display import Drawing, Label
from game.engine.ui.controls.values import Dropdown, Stepper, Tabs, Toggle
from game.engine.ui.dialogs.dialog import Dialog
from game.engine.ui.layout import Column, Grid, Row
from game.engine.ui.widget import Size, Widget
from game.sandbox.client.client import Client
from game.sandbox.client.ui.tools.labels import BRUSHES, MIRRORS, ROOFS
from game.sandbox.client.workbench import Tool
from game.sandbox.common.player import HOTBAR
from game.sandbox.common.roofing import roof_tiles
from game.sandbox.protocol.commands import Select
from game.sandbox.protocol.tools import LARGEST_BRUSH, WIDEST_EAVES, SetMirror
from game.sandbox.voxels.arrays import DOWN, FACING_FACES, UP
from game.sandbox.voxels.clips import LONGEST_SIDE

GAP, MOST_LISTED = 3, 24
STAND_INS = {"water": "水", "air": "空气（挖空）"}
GABLES = ("lacquer_planks", "planks", "plaster", "bricks", "vermilion_wall")


class _Nudge(RepeatButton):
    def measure(self, room: float) -> Size:
        return self.theme.control_height, self.theme.control_height


def _note(text: str) -> Label:
    return Label(text, muted=True)


class Pages:
    def __init__(
        self,
        client: Client,
        close: Callable[[], object],
        choose: Callable[[Tool], object],
        commands: Mapping[str, Callable[[], object]],
    ) -> None:
        self._commands = commands
        self._client, self._bench, self._close, self._choose = (
            client,
            client.workbench,
            close,
            choose,
        )

    def of(self, tool: Tool) -> list[Widget]:
        match tool:
            case "select":
                return self._selection()
            case "line":
                return [self._material(), _note("定起点，再定终点，中间连成一条直线。")]
            case "cylinder":
                height = self._number("height", "高", LONGEST_SIDE)
                return [self._material(), Grid(2, height, self._flag("hollow", "空心"), gap=8)]
            case "sphere":
                return [self._material(), self._flag("hollow", "空心")]
            case "roof":
                return self._roof()
            case "paste":
                return self._paste()
            case "brush":
                return [self._tabs("brush", BRUSHES), self._number("radius", "半径", LARGEST_BRUSH)]
            case "mirror":
                return self._mirror()
        return [_note("选一件工具。徒手放置、拆除的每一步，也都可以撤销。")]

    # Controls

    def _setter(self, setting: str) -> Callable[[Any], None]:
        return partial(setattr, self._bench, setting)

    def _flag(self, setting: str, text: str) -> Toggle:
        return Toggle(text, getattr(self._bench, setting), self._setter(setting), name=setting)

    def _tabs(self, setting: str, options: Mapping[Any, str]) -> Tabs:
        return Tabs(options, getattr(self._bench, setting), self._setter(setting))

    def _number(self, setting: str, text: str, most: int) -> Stepper:
        value, change = getattr(self._bench, setting), self._setter(setting)
        return Stepper(value, (1, most), change, name=setting, describe=f"{text} {{}}".format)

    def action(self, text: str, name: str, act: Callable[[], object]) -> Button:
        """The toolbox closes, so that the result shows."""

        def run() -> None:
            self._close()
            act()

        return Button(text, run, name=name)

    def _name(self, block: str) -> str:
        return self._client.content.blocks.declared[block].name

    def _hotbar(self) -> dict[str, int]:
        """The blocks in it, with their places."""
        client = self._client
        stacks = enumerate(client.status.bag[:HOTBAR])
        return {b: n for n, stack in stacks if stack and (b := client.items[stack.item].block)}

    def _material(self) -> Dropdown:
        hotbar, bench = self._hotbar(), self._bench

        def choose(block: str) -> None:
            if block in hotbar:
                self._client.send(Select(hotbar[block]))
            bench.stand_in = block * (block in STAND_INS)

        names = {block: self._name(block) for block in hotbar} | STAND_INS
        options = {block: f"材料：{name}" for block, name in names.items()}
        options |= {} if bench.material else {"": "材料：先拿一种方块"}
        return Dropdown("材料", options, bench.material, choose, name="material")

    def _nudges(
        self, sides: Mapping[str, tuple[str, int]], move: Callable[[int, int], None]
    ) -> Grid:
        def pair(name: str, text: str, face: int) -> Row:
            """The well ties its two buttons together."""
            label = Label(text, align=0.5, wraps=False)
            return Row(
                _Nudge("－", partial(move, face, -1), name=f"{name}.less"),
                Drawing(lambda pen, area: label.theme.draw_well(pen, area), label).growing(),
                _Nudge("＋", partial(move, face, 1), name=f"{name}.more"),
                gap=0,
            )

        return Grid(3, *(pair(name, *side) for name, side in sides.items()), gap=2 * GAP)

    def _sides(self) -> dict[str, tuple[str, int]]:
        """As the builder faces."""
        facing = self._client.motion.facing
        ahead, right = FACING_FACES[facing], FACING_FACES[facing - 1]
        return {
            "right": ("右", right), "far": ("远", ahead), "top": ("上", UP),
            "left": ("左", right ^ 1), "near": ("近", ahead ^ 1), "bottom": ("下", DOWN),
        }  # fmt: skip

    # Pages

    def _selection(self) -> list[Widget]:
        bench = self._bench
        if not bench.region:
            return [_note("先在世界里定两个对角，再回来填充、复制或盖顶。")]
        replace = Button("替换", lambda: self._ask_what_to_replace(replace), name="replace")
        actions = Grid(
            5,
            self.action("填充", "fill", partial(bench.fill, "fill")),
            self.action("围墙", "walls", partial(bench.fill, "walls")),
            replace,
            self.action("掏空", "hollow", partial(bench.fill, "hollow", "air")),
            self.action("清除", "clear", partial(bench.fill, "fill", "air")),
            self.action("复制", "copy", bench.copy),
            self.action("移动", "move", partial(bench.copy, to_move=True)),
            Button("盖顶", partial(self._choose, "roof"), name="cover"),
            self.action("存蓝图", "save_blueprint", lambda: self._commands["save_blueprint"]()),
            self.action("不选了", "deselect", partial(self._setter("region"), None)),
            gap=GAP,
        )
        return [self._material(), actions, self._nudges(self._sides(), bench.push)]

    def _ask_what_to_replace(self, asker: Widget) -> None:
        found = self._bench.selected_blocks()[:MOST_LISTED]
        options = {block: f"{self._name(block)} × {count}" for block, count in found}
        buttons = [
            self.action(
                text, f"replace.{block or 'all'}", partial(self._bench.fill, "replace", None, block)
            )
            for block, text in (options | {"": "除了空气，全都换"}).items()
        ]
        into = self._name(self._bench.material) if self._bench.material else "手里的方块"
        dialog = Dialog(f"把什么换成{into}？", Column(*buttons), cancel="取消", span=20)
        asker.push(dialog).set_focus(buttons[0])

    def _roof(self) -> list[Widget]:
        bench, blocks = self._bench, self._client.content.blocks
        tiles = {block: self._name(block) for block in roof_tiles(blocks)}
        cubes = (b for b in (bench.gable, *GABLES, *self._hotbar()) if blocks[b].opaque)
        gables = {block: f"山墙：{self._name(block)}" for block in cubes}
        materials = (
            Dropdown("瓦", tiles, bench.tiles, self._setter("tiles"), name="tiles"),
            Dropdown("山墙", gables, bench.gable, self._setter("gable"), name="gable"),
        )
        settings = Grid(
            2,
            self._number("eaves", "出檐", WIDEST_EAVES),
            self._flag("crosswise", "正脊转向"),
            gap=GAP + 2,
        )
        cover = [self.action("盖在选区上", "cover", bench.cover)] if bench.region else []
        return [self._tabs("roof", ROOFS), *materials, settings, *cover]

    def _paste(self) -> list[Widget]:
        bench = self._bench
        if not bench.clip:
            return [_note("先复制一个选区，或者从蓝图里拿一份。")]
        actions = Grid(
            3,
            Button("旋转", bench.turn, name="turn"),
            Button("翻转", bench.flip, name="flip"),
            self.action("放下", "confirm", bench.click),
            gap=GAP,
        )
        ways = dict(list(self._sides().items())[:3])
        return [actions, self._nudges(ways, bench.nudge), self._flag("air", "空处也盖掉原有的方块")]

    def _mirror(self) -> list[Widget]:
        def take_down() -> None:
            self._client.send(SetMirror())
            self._bench.choose("hand")

        standing = self._client.tools.mirror != (None, None)
        return [
            self._tabs("mirror", MIRRORS),
            self._flag("between", "立在两格之间（偶数开间）"),
            _note("立起镜面后，徒手和工具在一边做的，另一边照样出现。"),
            *([self.action("撤掉镜面", "no_mirror", take_down)] if standing else []),
        ]
