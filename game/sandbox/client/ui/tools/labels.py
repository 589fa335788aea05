"""The tools' names, signs and hints."""

from game.sandbox.client.workbench import MirrorKind, Tool, Workbench
from game.sandbox.common.roofing import RoofKind
from game.sandbox.protocol.tools import Brush

TOOLS: dict[Tool, str] = {
    "hand": "徒手", "select": "选区", "line": "直线", "cylinder": "圆柱", "sphere": "球体",
    "roof": "屋顶", "paste": "粘贴", "brush": "地形", "mirror": "镜像",
}  # fmt: skip
ROOFS: dict[RoofKind, str] = {
    "gable": "悬山", "hip_gable": "歇山", "pyramid": "攒尖", "hip": "庑殿", "skirt": "腰檐",
}  # fmt: skip
BRUSHES: dict[Brush, str] = {"raise": "抬高", "lower": "压低", "smooth": "抹顺", "level": "推平"}
MIRRORS: dict[MirrorKind, str] = {"across": "左右对称", "along": "前后对称", "both": "四面对称"}
# What the first click does, and the second.
STEPS: dict[Tool, tuple[str, str]] = {
    "hand": ("", ""),
    "select": ("定一个角", "定对角"),
    "line": ("定起点", "定终点"),
    "cylinder": ("定圆心", "定半径"),
    "sphere": ("定球心", "定半径"),
    "roof": ("定墙顶的一角", "定对角"),
    "paste": ("放下", ""),
    "brush": ("涂抹地面", ""),
    "mirror": ("立起镜面", ""),
}
SIZES: dict[Tool, str] = {
    "select": "推拉亮面", "cylinder": "高度", "roof": "出檐", "brush": "大小", "paste": "升降",
}  # fmt: skip
TURNS: dict[Tool, str] = {"paste": "旋转", "roof": "转向", "cylinder": "空心", "sphere": "空心"}


def sign_of(name: str) -> str:
    return f"build_{name} #d8a850 #c84a34 #6f9aa8"


def summary(bench: Workbench) -> str:
    """Such as 歇山　9×7　出檐 2."""
    tool, outline = bench.tool, bench.outline
    size = "×".join(map(str, outline.size[: 2 if tool == "roof" else 3])) if outline else ""
    if outline and outline.too_large and tool != "line":
        size += "（太大了）"
    words = {
        "roof": (ROOFS[bench.roof], size, f"出檐 {bench.eaves}"),
        "brush": (BRUSHES[bench.brush], f"半径 {bench.radius}"),
        "cylinder": ("空心" * bench.hollow + "圆柱", size or f"高 {bench.height}"),
        "sphere": ("空心" * bench.hollow + "球体", size),
        "paste": ("移动" if bench.moving else "粘贴", size or "先复制一个选区"),
        "mirror": (MIRRORS[bench.mirror],),
    }.get(tool, (TOOLS[tool], size))
    return "　".join(filter(None, words))
