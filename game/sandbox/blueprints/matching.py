"""Finds our nearest block for another game's, by shape, colour and the words in its id."""

import re
from collections.abc import Iterable
from functools import lru_cache

import msgspec
import numpy as np

from game.engine.content import load_config
from game.sandbox.blueprints.colors import appearance, lab
from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.blocks import State
from models_procedural.color import rgb

BARE_COLOR = re.compile(r"([a-z]*)(#[0-9a-f]{6})")
OF_TREES = ("leaves", "bark")  # these do not have the colour of their wood
SOFT, MINERAL = ("cloth", "wood"), ("stone", "sand", "metal")  # sounds
UNKNOWN_COLOR = "#8c8c8c"
SHORTEST_PART = 3  # letters of a word that is found inside another
# Scores, in units of colour difference.
SAME_SOUND, SAME_MATERIAL, SHARED_WORD, STRAY_WORD, SAME_HUE = 14, 16, 14, 1.5, 40
SAME_TREE, PATTERN, UNASKED_LIGHT, UNASKED_SOFT, UNASKED_PAINT = 90, 0.5, 25, 25, 60


class _Choice(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    words: str
    blocks: str = ""
    groups: str = ""
    shapes: str = ""

    def admits(self, state: State) -> bool:
        listed = state.id in self.blocks.split()
        kin = state.block.shape in self.shapes.split() or any(map(state.is_a, self.groups.split()))
        return listed or (kin and state.block.item)


class _Kind(_Choice, frozen=True):
    of: str = ""
    small: bool = False
    clear: str = ""


class _Material(_Choice, frozen=True):
    color: str = UNKNOWN_COLOR
    sound: str = ""
    weak: bool = False
    bonus: float = SAME_MATERIAL


class _Vocabulary(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    kinds: list[_Kind]
    materials: list[_Material]
    colors: dict[str, str]
    whole: str
    nothing: str
    hueless: str
    shades: dict[str, str]
    hues: dict[str, str]


def _is_plain(state: State) -> bool:
    """A cube to build with, which stays as it is put."""
    block = state.block
    quiet = not (block.behaviour or any(block.light))
    unfit = block.harm or any(map(state.is_a, ("ores", "slippery", "corals", "logs")))
    return state.opaque and block.item and quiet and not unfit


def _bytes(code: str) -> Array:
    return np.array([255 * part for part in rgb(code)[:3]])


class Matcher:
    def __init__(self, content: Content) -> None:
        self._blocks = blocks = content.blocks
        self._vocabulary = known = load_config("sandbox/matching.toml", _Vocabulary)
        self._materials = {word: each for each in known.materials for word in each.words.split()}
        self._ours = ours = [blocks[key] for key in blocks.declared if key != "air"]
        self._own_words = [{word.removesuffix("s") for word in s.id.split("_")} for s in ours]
        colors, patterns = zip(*map(appearance, ours), strict=True)
        self._colors = lab(np.array(colors))
        self._handicaps = (
            PATTERN * np.array(patterns)
            + STRAY_WORD * np.array([len(words) for words in self._own_words])
            + UNASKED_LIGHT * np.array([any(state.light) for state in ours])
        )
        self._plain = np.array([_is_plain(state) for state in ours])
        self._sounds = np.array([state.block.sound for state in ours])
        self._painted = np.array([f"{s.id.partition('_')[0]}_paint" in content.items for s in ours])
        self._painted &= self._sounds == "wood"
        self._wholes = [blocks[s.block.becomes] if s.id in content.cut_forms else s for s in ours]
        self._admitted: dict[_Choice, Array] = {}
        self._having: dict[str, list[int]] = {}
        for place, words in enumerate(self._own_words):
            for word in words:
                self._having.setdefault(word, []).append(place)
        self._known = {
            *(word for kind in known.kinds for word in kind.words.split()),
            *(*self._materials, *known.colors, *known.whole.split(), *known.shades),
        }

    def words(self, block_id: str) -> list[str]:
        """Of the id without its namespace. Compounds of known words are taken apart."""
        tokens = re.findall("[a-z]+", block_id.rpartition(":")[2].lower())[:12]
        return [word for token in tokens for word in self._parts(token[:30])]

    def _parts(self, token: str) -> list[str]:
        for word in (token, token.removesuffix("s")):
            if word in self._known:
                return [word]
        for cut in range(SHORTEST_PART, len(token) - SHORTEST_PART + 1):
            head, tail = token[:cut], token[cut:]
            if tail in self._known and (head in self._known or len(tail) > SHORTEST_PART + 1):
                return [head, tail]
        return [token]

    def _admits(self, choice: _Choice) -> Array:
        """A cut form is of the material that it was cut from."""
        if choice not in self._admitted:
            states = self._wholes if isinstance(choice, _Material) else self._ours
            self._admitted[choice] = np.array([choice.admits(state) for state in states])
        return self._admitted[choice]

    def _kind(self, words: list[str]) -> _Kind | None:
        whole = not set(self._vocabulary.whole.split()).isdisjoint(words)
        if "wall" in words[:-1] and words[0] != "wall":  # it hangs on one
            words = [word for word in words if word != "wall"]
        kinds = (kind for kind in self._vocabulary.kinds if not (kind.small and whole))
        return next((k for k in kinds if not set(k.words.split()).isdisjoint(words)), None)

    def _material(self, words: Iterable[str]) -> _Material | None:
        named = [self._materials[word] for word in words if word in self._materials]
        return max(reversed(named), key=lambda each: not each.weak, default=None)

    def _as_shaded_wood(self, words: list[str]) -> list[str]:
        """Dark oak is another wood. In "light blue planks", the shade belongs to the colour."""
        known = self._vocabulary
        shade = next((word for word in words if word in known.shades), None)
        woods = [w for w in words if w in self._materials and self._materials[w].sound == "wood"]
        if not (shade and woods and known.colors.keys().isdisjoint(words)):
            return words
        return [known.shades[shade], *(word for word in words if word not in (shade, *woods))]

    def _color(self, words: list[str], material: _Material | None) -> tuple[Array, bool]:
        """And whether the id names it."""
        named = [self._vocabulary.colors[w] for w in words if w in self._vocabulary.colors]
        color = _bytes(named[-1] if named else material.color if material else UNKNOWN_COLOR)
        if "light" in words and named:
            color += 0.38 * (255 - color)
        return color * (0.5 if "dark" in words else 1), bool(named) or "dark" in words

    def match(self, block_id: str) -> State:
        bare = BARE_COLOR.fullmatch(block_id)
        words = [bare[1]] if bare else self.words(block_id)
        if words == ["light"] or (words and words[-1] in self._vocabulary.nothing.split()):
            return self._blocks.air
        if "with" in words[1:]:  # such as dirt with grass, or stone with iron
            cover = words.index("with", 1)
            words = [*words[: cover + 2], *["ore"] * (words[cover - 1] == "stone")]
        namespace = self.words(block_id.rpartition(":")[0])
        kind = self._kind(words) or (None if self._material(words) else self._kind(namespace))
        if not (kind and kind.of in OF_TREES):
            words = self._as_shaded_wood(words)
        allowed = self._admits(kind) if kind else self._plain
        material = self._material(words) or self._material(namespace)
        wood = self._material(word for word in words if word not in OF_TREES)
        species = wood.words.split() if wood and kind and kind.of in OF_TREES else []
        if kind and (kind.of in OF_TREES or not material):
            material = self._materials.get(kind.of)
        color, coloured = (_bytes(bare[2]), True) if bare else self._color(words, material)
        scores = np.linalg.norm(self._colors - lab(color), axis=1) + self._handicaps
        unasked = self._painted & ~self._admits(material) if material else self._painted
        scores += UNASKED_PAINT * unasked * (not coloured)
        unlike = np.isin(self._sounds, SOFT) & bool(material and material.sound in MINERAL)
        if material:
            scores += UNASKED_SOFT * unlike
            weight = 0.4 if coloured and material.sound == "stone" else 1
            scores -= weight * SAME_SOUND * (self._sounds == material.sound)
            scores -= weight * material.bonus * self._admits(material)
            whole = self._admits(material) & self._admits(_Kind("", shapes="cube"))
            allowed = allowed if kind else allowed | whole
        for word in species:
            scores[self._having.get(word, [])] -= SAME_TREE
        shaded = {"light", "dark"}.intersection(words)  # then the colour's own name misleads
        ignored = {"block", *(self._vocabulary.colors if shaded else ())}
        for word in {word.removesuffix("s") for word in words} - ignored:
            scores[self._having.get(word, [])] -= SHARED_WORD / (1 + coloured)
        kin = self._admits(material) if material and not kind else allowed & bool(kind)
        for word in () if shaded else words:
            if hue := self._vocabulary.hues.get(word):  # a pattern can hide it in the mean colour
                having = self._having.get(hue, [])
                scores[having] -= SAME_HUE * (kin & ~unlike)[having]
        if kind and kind.clear and not (bare or self._is_tinted(words)):
            return self._blocks[kind.clear]
        return self._ours[int(np.where(allowed, scores, np.inf).argmin())]

    def _is_tinted(self, words: list[str]) -> bool:
        tints = self._vocabulary.colors.keys() - self._vocabulary.hueless.split()
        return not tints.isdisjoint(words)


@lru_cache(1)
def matcher_of(content: Content) -> Matcher:
    return Matcher(content)
