"""A pack's texture recipes: checked in every state, with their PNG files read into them."""

import itertools
import re
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PIL import Image, PngImagePlugin

from game.sandbox.content.pack import PlayerPack
from game.sandbox.content.tables import Tables
from models_procedural.sandbox.patterns import PATTERNS, SIZE
from models_procedural.sandbox.sprites import SPRITES
from models_procedural.sandbox.textures import Pixels, embed, texture

FACES = ("texture", "top", "bottom", "front")
LARGEST_SIDE = 256
MOST_PNG_BYTES = 1024 * 1024
MOST_LAYERS = 8
PLACEHOLDER = re.compile(r"\{([a-z]\w*)\}")
COLOUR = re.compile(r"#?[0-9a-f]{6}")


class _Mistake(Exception):
    pass


class Painter:
    def __init__(self, pack: PlayerPack, tables: Tables) -> None:
        self._pack, self._tables = pack, tables
        self._read: dict[Path, Pixels] = {}

    def paint(self, kind: str, key: str) -> None:
        """Rewrite an entry's recipes as `textures.texture` takes them."""
        if kind not in ("blocks", "items", "effects"):
            return
        table, fields = getattr(self._tables, kind), {"icon": dict[str, int]()}
        entry = table[key]
        if kind == "blocks":
            fields |= dict.fromkeys(FACES, self._tables.shapes[entry.shape].props | entry.props)
        for field, props in fields.items():
            if not (recipe := getattr(entry, field)) and field != "texture":
                continue
            try:
                table[key] = replace(table[key], **{field: self._recipe(recipe, props)})
            except _Mistake as mistake:
                raise self._tables.mistake(kind, key, field, str(mistake)) from None

    def _recipe(self, recipe: str, props: dict[str, int]) -> str:
        named = list(dict.fromkeys(PLACEHOLDER.findall(recipe)))
        if set("{}") & set(PLACEHOLDER.sub("", recipe)):
            raise _Mistake("里的花括号不对：只能写成 {属性名}")
        if strange := [name for name in named if name not in props]:
            raise _Mistake(f"用了 {{{strange[0]}}}，可是这里没有这个属性")
        values = itertools.product(*(range(props[name]) for name in named))
        states = [dict(zip(named, each, strict=True)) for each in values]
        layers = [layer.strip() for layer in recipe.split("+")]
        if len(layers) > MOST_LAYERS:
            raise _Mistake(f"最多叠 {MOST_LAYERS} 层")
        made = " + ".join(
            self._pictured(layer, states) if layer.endswith(".png") else _drawn(layer, states)
            for layer in layers
        )
        if not all((texture(made.format_map(state))[..., 3] > 127).any() for state in states):
            raise _Mistake("画出来是全透明的")
        return made

    def _pictured(self, name: str, states: list[dict[str, int]]) -> str:
        choice = "_" + "_".join(found[0] for found in PLACEHOLDER.finditer(name))
        pictures = {choice.format_map(s): self._picture(name.format_map(s)) for s in states}
        return embed(choice, pictures)

    def _picture(self, name: str) -> Pixels:
        files, name = self._pack.files, name.removeprefix("./")
        if not (file := files.get(name) or files.get(f"textures/{name}")):
            raise _Mistake(f"要用图片“{name}”，可是这个内容包里没有它")
        if file not in self._read:
            self._read[file] = _read_png(file, name)
        return self._read[file]


def _drawn(layer: str, states: list[dict[str, int]]) -> str:
    for state in states:
        name, *colours = layer.format_map(state).split() or [""]
        if name not in PATTERNS and name not in SPRITES:
            raise _Mistake(f"写了“{name}”，它既不是已有的图案，也不是 .png 图片")
        if not 1 <= len(colours) <= 3 or not all(map(COLOUR.fullmatch, colours)):
            raise _Mistake(f"里的“{layer}”不对：图案后面要跟一到三个 #rrggbb 颜色")
    return " ".join(layer.split())


def _read_png(file: Path, name: str) -> Pixels:
    if file.stat().st_size > MOST_PNG_BYTES:
        raise _Mistake(f"的图片“{name}”超过了 {MOST_PNG_BYTES // 1024} KB")
    try:
        with PngImagePlugin.PngImageFile(file) as image:  # reads only the header
            if image.width != image.height or image.width > LARGEST_SIDE:
                raise _Mistake(f"的图片“{name}”应当是正方形，边长不超过 {LARGEST_SIDE} 像素")
            deep = image.mode.startswith("I")  # 16-bit grey, which converting would clip to white
            source = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)) if deep else image
            return np.array(source.convert("RGBA").resize((SIZE, SIZE), Image.Resampling.BOX))
    except (OSError, SyntaxError, ValueError) as error:
        raise _Mistake(f"的图片“{name}”不是 PNG，或者已经损坏") from error
