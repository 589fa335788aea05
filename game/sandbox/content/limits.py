"""What a pack's entries must satisfy, so that no mistake waits to be found in play."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.engine.errors import PlayerError
from game.sandbox.content.creatures import CreatureKind
from game.sandbox.content.goals import Goal
from game.sandbox.content.items import Item, Recipe
from game.sandbox.content.loot import Loot
from game.sandbox.content.nature import HOME_REALM, LEAFLESS, Biome, Species, Vein
from game.sandbox.content.pack import PROSE
from game.sandbox.content.registry import Content
from game.sandbox.content.structures import Design, Style
from game.sandbox.content.tables import Tables
from game.sandbox.voxels.blocks import MAX_STATES, MAX_TEXTURES, Block, Yield
from game.sandbox.voxels.shapes import Shape
from models_procedural.sandbox.creatures.rig import COMMON, PICTURES, Limb, Model, build
from models_procedural.sandbox.sounds import MATERIALS

Problems = Iterator[tuple[str, str]]  # a field, and what is wrong with it

ID = re.compile(r"[a-z][a-z0-9_]{0,39}")
COLOR = re.compile(r"#[0-9a-fA-F]{6}!?")
LONGEST_NAME, LONGEST_NOTE = 16, 80
MOST_STATES, MOST_PARTS, MOST_NEEDS, MOST_YIELDS = 64, 32, 8, 8
MOST_ENTRIES = 4000  # of each kind, with the game's own
BLOCK_RANGES = {"hardness": (-1, 1000), "level": (0, 9), "fuel": (0, 10_000), "harm": (0, 100)}
ITEM_RANGES = {
    "level": (0, 9),
    "speed": (0.1, 100),
    "damage": (0, 1000),
    "durability": (0, 100_000),
    "food": (0, 20),
    "heal": (0, 20),
    "armour": (0, 20),
    "fuel": (0, 10_000),
}
USES = (
    "eat",
    "sip",
    "shoot",
    "crank",
    "dart",
    "wear",
    "till",
    "pave",
    "fertilise",
    "smash",
    "fell",
    "reap",
    "sprinkle",
    "grapple",
)


class Needs(NamedTuple):
    """What a behaviour asks of its block."""

    props: tuple[str, ...] = ()
    becomes: bool = False


BEHAVIOURS = {
    "station": Needs(),
    "furnace": Needs(),
    "chest": Needs(),
    "falling": Needs(),
    "stalk": Needs(),
    "door": Needs(("open",)),
    "bed": Needs(("facing", "head")),
    "torch": Needs(("facing", "wall")),
    "ladder": Needs(("facing",)),
    "fence": Needs(("east", "west", "north", "south")),
    "stairs": Needs(("facing", "upper")),
    "slab": Needs(("upper",), becomes=True),
    "seat": Needs(),
    "crop": Needs(becomes=True),
    "forage": Needs(becomes=True),
    "ripening": Needs(becomes=True),
    "leaves": Needs(("placed",)),
    "coffer": Needs(("facing",)),
    "lamp": Needs(("lit",)),
    "switchable": Needs(("lit",)),
}
MINDS: tuple[str, ...] = (
    "stroller",
    "grazer",
    "hare",
    "buffalo",
    "hunter",
    "stiff",
    "spider",
    "lantern",
    "droplet",
)
MINDS += ("shoal", "carp", "shark", "goose", "butterfly")
CREATURE_RANGES = {"speed": (0.1, 12), "damage": (0, 100), "sight": (1, 48)}
MOST_LIMBS, LARGEST_LIMB, LARGEST_PICTURE = 48, 128, 2000
LARGEST_DESIGN = 24
RESERVED_PROPS = ("self", "state", "block_id", "on", "out", "soaked")
# These shapes' own properties, which do not count towards a block's states.
FITTED_SHAPES = (
    *("stairs", "slab", "door", "pane", "pillar", "beam", "roof", "wall", "railing"),
    *("bracket_set", "plaque", "couplet"),
)
FITTED_PROPS = {
    "corner",
    "upright",
    "hinge",
    "handle",
    "join",
    "axis",
    "cut",
    "left",
    "right",
    "above",
    "below",
}
# Rules count on these properties having just so many values.
FIXED_PROPS = {"facing": 4, "tilt": 3} | dict.fromkeys(
    ("open", "head", "wall", "upper", "lit", "east", "west", "north", "south"), 2
)


def check_alone(tables: Tables, kind: str, key: str) -> None:
    """What can be told without the entries that come later."""
    if kind != "recipes" and not ID.fullmatch(key):
        raise tables.mistake(kind, key, "", "不能当编号：请用字母开头的英文、数字和 _，最多 40 个")
    if kind == "shapes":
        problems = _shape_problems(tables.shapes[key])
    elif kind == "blocks":
        tables.require(kind, key, "shape", tables.blocks[key].shape, tables.shapes)
        problems = _block_problems(tables.blocks[key], tables.shapes[tables.blocks[key].shape])
    elif kind == "items":
        problems = _item_problems(tables.items[key])
    elif kind == "recipes":
        problems = _recipe_problems(tables.recipes[key], tables)
    else:
        problems = _world_problems(getattr(tables, kind)[key], tables)
    for field, problem in problems:
        raise tables.mistake(kind, key, field, problem)
    if len(getattr(tables, kind)) > MOST_ENTRIES:
        raise tables.mistake(kind, key, "", f"超出了总数：{kind} 最多 {MOST_ENTRIES} 条")


def check_totals(tables: Tables) -> None:
    states, textures = 0, {"plain #ffffff"}
    for key, block in tables.blocks.items():
        props = tables.shapes[block.shape].props | block.props
        cut = [
            tables.shapes[form].props | block.props for form in block.forms if form in tables.shapes
        ]
        states += sum(math.prod(each.values()) for each in (props, *cut))
        for recipe in filter(None, (block.texture, block.top, block.bottom, block.front)):
            named = [count for name, count in props.items() if f"{{{name}}}" in recipe]
            textures |= {f"{number}{recipe}" for number in range(math.prod(named))}
        if states > MAX_STATES or len(textures) > MAX_TEXTURES:
            limits = f"{MAX_STATES} 种状态、{MAX_TEXTURES} 张贴图"
            file, _ = tables.origins["blocks", key]
            raise PlayerError(f"装不下 {file} 里的 {key}：所有方块加起来最多 {limits}")


def check_together(content: Content, kind: str, key: str) -> None:
    """What needs all the content in place."""
    tables, declared = content.tables, content.blocks.declared
    if kind in ("blocks", "items") and key in tables.blocks and key in tables.items:
        raise tables.mistake(kind, key, "", "已经被别的方块或物品用作编号了")
    if kind == "blocks":
        block = declared[key]
        if BEHAVIOURS.get(block.behaviour, Needs()).becomes:
            tables.require(kind, key, "becomes", block.becomes, declared)
        if block.tool or block.level:
            tools = [each.tool for each in content.items.values() if each.level >= block.level]
            if not block.tool or block.tool not in tools:
                problem = f"要求 {block.level} 级的“{block.tool}”，可是没有这样的工具"
                raise tables.mistake(kind, key, "tool", problem)
    elif kind == "items" and (placed := tables.items[key].block):
        seen = declared[placed].look not in ("none", "liquid")
        tables.require(kind, key, "block", placed, [placed] * seen)
    elif kind == "loot":
        for each in tables.loot[key].holds:
            if each.count[1] > (most := content.items[each.item].limit):
                raise tables.mistake(kind, key, "holds", f"里的 {each.item} 一格最多 {most} 个")


def _common_problems(entry: object, ranges: Mapping[str, tuple[float, float]]) -> Problems:
    for field in (field for field in PROSE if hasattr(entry, field)):
        text, short = getattr(entry, field), field in ("name", "title")
        if short and not 1 <= len(text) <= LONGEST_NAME:
            yield field, f"要有 1 到 {LONGEST_NAME} 个字"
        if len(text) > LONGEST_NOTE:
            yield field, f"最多 {LONGEST_NOTE} 个字"
        if not text.isprintable():
            yield field, "里有显示不出来的字符"
    for field, (least, most) in ranges.items():
        if not least <= getattr(entry, field) <= most:
            yield field, f"应当在 {least} 到 {most} 之间"


def _props_problems(props: dict[str, int]) -> Problems:
    for name, count in props.items():
        if not ID.fullmatch(name) or count < 1:
            yield "props", f"里的“{name}”不对：属性要用英文名，取值个数至少是 1"
        if name in RESERVED_PROPS:
            yield "props", f"里的 {name} 是保留的名字，请换一个"
        if count != FIXED_PROPS.get(name, count):
            yield "props", f"里的 {name} 只能是 {FIXED_PROPS[name]}"
    if math.prod(props.values()) > MOST_STATES:
        yield "props", f"组合出的状态不能超过 {MOST_STATES} 种"


def _shape_problems(shape: Shape) -> Problems:
    yield from _props_problems(shape.props)
    if shape.fits:
        yield "fits", "只有游戏自带的形状能用：请让方块的 shape 直接用它们"
    if not 1 <= len(shape.parts) <= MOST_PARTS:
        yield "parts", f"要有 1 到 {MOST_PARTS} 块"
    if not 0 <= shape.reach_up <= 24:
        yield "reach_up", "应当在 0 到 24 之间"
    for part in shape.parts:
        spans = zip(part.box[:3], part.box[3:], part.slide, strict=True)
        if not all(
            0 <= low + by <= high + by <= 16 and low % 1 == high % 1 == 0 for low, high, by in spans
        ):
            yield "parts", "里的 box 应当是 0 到 16 的整数，先写小的一角，再写大的一角"
        if part.texture not in ("", "top", "bottom", "front"):
            yield "parts", "里的 texture 只能是 top、bottom 或 front"
        if strange := part.when.keys() - shape.props.keys():
            yield "parts", f"里的 when 用了 {min(strange)}，可是 props 里没有它"


def _block_problems(block: Block, shape: Shape) -> Problems:
    yield from _common_problems(block, BLOCK_RANGES)
    props = shape.props | block.props
    worked_out = FITTED_PROPS & shape.props.keys() if block.shape in FITTED_SHAPES else set()
    yield from _props_problems({key: props[key] for key in props if key not in worked_out})
    if taken := worked_out & block.props.keys():
        yield "props", f"里的 {min(taken)} 是这个形状自带的，请换一个名字"
    if block.look in ("liquid", "none"):
        yield "look", "只能是 opaque、cutout 或 leaves"
    if block.sound not in MATERIALS:
        yield "sound", f"只能是 {'、'.join(MATERIALS)}"
    if block.behaviour and block.behaviour not in BEHAVIOURS:
        yield "behaviour", f"写了“{block.behaviour}”，可是只能是 {'、'.join(BEHAVIOURS)}"
    for name in BEHAVIOURS.get(block.behaviour, Needs()).props:
        if name not in props:
            yield "behaviour", f"是 {block.behaviour}，所以 shape 或 props 里要有 {name}"
    if block.aquatic and block.shape == "cube":
        yield "aquatic", "不能用在整块方块上：它的格子里没有地方盛水"
    if block.behaviour == "crop" and "age" not in block.props:
        yield "props", "里要有 age：庄稼要分几个阶段长"
    if block.forms and (props or block.shape != "cube" or not block.item):
        yield "forms", "只适用于能拿在手里、没有 props 的整块方块"
    yield from _yield_problems("yields", block.yields or [], MOST_YIELDS)
    for each in block.yields or ():
        if strange := each.when.keys() - props.keys():
            yield "yields", f"里的 when 用了 {min(strange)}，可是这个方块没有这个属性"


def _yield_problems(field: str, yields: list[Yield], most: int) -> Problems:
    if len(yields) > most:
        yield field, f"最多 {most} 项"
    for each in yields:
        if not (1 <= each.count[0] <= each.count[1] <= 64 and 0 <= each.chance <= 1):
            yield field, "里的 count 应当是 1 到 64 的 [最少, 最多]，chance 在 0 到 1 之间"


def _item_problems(item: Item) -> Problems:
    yield from _common_problems(item, ITEM_RANGES)
    if not (item.icon or item.block):
        yield "icon", "不能省：物品要有 icon，或者用 block 指明它放下的方块"
    if item.use and item.use not in USES:
        yield "use", f"写了“{item.use}”，可是只能是 {'、'.join(USES)}"
    if item.use == "wear" and not item.worn:
        yield "worn", "不能省：use 是 wear 时要写明穿在哪里"


def _recipe_problems(recipe: Recipe, tables: Tables) -> Problems:
    station = tables.blocks[recipe.at].behaviour if recipe.at in tables.blocks else ""
    if recipe.at and station not in ("station", "furnace"):
        yield "at", f"写了“{recipe.at}”，可是它不是 behaviour 为 station 或 furnace 的方块"
    if station == "furnace" and len(recipe.needs) > 1:
        yield "needs", "只能有一样：炉子一次只烧一种原料"
    if len(recipe.needs) > MOST_NEEDS:
        yield "needs", f"最多 {MOST_NEEDS} 样"


def _world_problems(entry: object, tables: Tables) -> Problems:
    yield from _common_problems(entry, CREATURE_RANGES if isinstance(entry, CreatureKind) else {})
    match entry:
        case CreatureKind():
            yield from _creature_problems(entry, tables)
        case Model():
            yield from _model_problems(entry)
        case Design():
            yield from _design_problems(entry)
        case Species(height=(low, high)) if low > high:
            yield "height", "应当是 [最矮, 最高]"
        case Species() if entry.form not in LEAFLESS and not entry.leaves:
            yield "leaves", "不能省：只有 stalk 没有树冠"
        case Vein(heights=(low, high)) if low >= high:
            yield "heights", "应当是 [最低, 最高]"
        case Biome() if not entry.climate or entry.role or entry.realm != HOME_REALM:
            yield "climate", "不能省：内容包的群系只能按冷暖干湿出现在人间，不能写 role 和 realm"
        case Style() if entry.kind != "ruin" or not (entry.designs and entry.biomes):
            yield "kind", "只能是 ruin，而且 designs 和 biomes 都不能空着"
        case Style(like="") if not {"base", "wall"} <= entry.materials.keys():
            yield "materials", "里至少要有 base（地基）和 wall（墙）"
        case Loot():
            yield from _yield_problems("holds", entry.holds, len(entry.holds))
            if entry.sifted and not entry.odds:
                yield "odds", "不能省：要写明筛得出什么"
        case Goal() if bool(entry.have) == bool(entry.on):
            yield "on", "和 have 要写一个，而且只写一个"


def _creature_problems(kind: CreatureKind, tables: Tables) -> Problems:
    if kind.mind not in MINDS:
        yield "mind", f"写了“{kind.mind}”，可是只能是 {'、'.join(MINDS)}"
    voices = {
        other.voice
        for key, other in tables.creatures.items()
        if other is not kind and ("creatures", key) not in tables.from_players
    }
    if kind.voice and kind.voice not in voices:
        yield "voice", f"只能是 {'、'.join(sorted(voices - {''}))}"
    if any(habitat.group[0] > habitat.group[1] for habitat in kind.spawn):
        yield "spawn", "里的 group 应当是 [最少, 最多]"
    yield from _yield_problems("drops", kind.drops, MOST_YIELDS)


def _model_problems(model: Model) -> Problems:
    if not (1 <= len(model.limbs) <= MOST_LIMBS and 0.1 <= model.scale <= 8):
        yield "limbs", f"要有 1 到 {MOST_LIMBS} 块，scale 在 0.1 到 8 之间"
    inks = {*model.palette, *COMMON}
    for letter, code in model.palette.items():
        if len(letter) != 1 or not COLOR.fullmatch(code):
            yield "palette", f"里的“{letter}”不对：名字是一个字母，颜色写成 #rrggbb"
    for number, limb in enumerate(model.limbs, 1):
        for problem in _limb_problems(limb, inks):
            yield "limbs", f"第 {number} 块的{problem}"
    try:
        build(model)
    except (ValueError, IndexError):
        yield "limbs", "画不出来：一面的图太宽了"


def _limb_problems(limb: Limb, inks: set[str]) -> Iterator[str]:
    places = (*limb.at, *(limb.pivot or ()), *(angle / 3 for angle in limb.turn))
    if not all(0 < side <= LARGEST_LIMB for side in limb.size) or not all(
        abs(place) <= LARGEST_LIMB for place in places
    ):
        yield f"大小和位置不能超过 {LARGEST_LIMB} 像素，大小要大于 0"
    if limb.color not in inks and not COLOR.fullmatch(limb.color):
        yield " color 画不出来：要写 #rrggbb，或者 palette 里的字母"
    for face in PICTURES:
        rows = (picture := getattr(limb, face)).split()
        if len(picture) > LARGEST_PICTURE:
            yield f" {face} 最多 {LARGEST_PICTURE} 个字"
        if picture and len({len(row) for row in rows}) != 1:
            yield f" {face} 各行要一样长，行与行用空格隔开"
        if strange := set("".join(rows)) - inks - {".", "_"}:
            yield f" {face} 用了“{min(strange)}”，可是 palette 里没有它"


def _design_problems(design: Design) -> Problems:
    rows = [line.split() for line in design.layers.strip().splitlines()]
    counts, widths = {len(row) for row in rows}, {len(part) for row in rows for part in row}
    if len(counts) != 1 or len(widths) != 1:
        yield "layers", "里每一行的层数、每一层的宽度都要相同"
    if max(len(rows), *counts, *widths) > LARGEST_DESIGN:
        yield "layers", f"的长、宽、高都不能超过 {LARGEST_DESIGN} 格"
    for roof in design.roofs:
        if not all(0 <= number < LARGEST_DESIGN for number in (*roof.over, roof.layer)):
            yield "roofs", "超出了图纸"
