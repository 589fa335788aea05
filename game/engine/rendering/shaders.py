"""GLSL programs: finding, compiling, and doing without those that a driver refuses.

Each `.vert` file declares the programs that it is part of, a comment line for each:

    // program: land.frag SOLID|CUTOUT CLOSE?
    // effect shadows 动态阴影: land.frag SOLID|CUTOUT SHADOWS CLOSE?

After the fragment shader come the defines: `A|B` is either, `A?` is optional. Only what is declared
can be loaded, so `fangcun --check` always knows every variant. A game closes if a
`program` fails. An `effect`, with its id and its name for players, is turned off if it fails.
"""

import itertools
import logging
import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import msgspec
from panda3d.core import GraphicsStateGuardian, GraphicsStateGuardianBase, Shader

from game.engine.errors import DriverError
from game.engine.paths import ROOT

DECLARATION = re.compile(r"^// (?:program|effect (\w+) (\S+)): (\S+\.frag)(.*)$", re.MULTILINE)
ENGINE = ROOT / "game" / "engine"
VERSION = "#version 150\n"
# Where a shader is missing, Panda draws with a default of its own, in white.
NOTHING = (
    "in vec4 p3d_Vertex; void main() { gl_Position = vec4(p3d_Vertex.xy, 2.0, 1.0); }",
    "out vec4 color; void main() { color = vec4(0.0); }",
)

log = logging.getLogger(__name__)


class Program(msgspec.Struct, frozen=True):
    vertex: Path
    fragment: Path
    defines: tuple[str, ...]  # sorted
    effect: str = ""
    label: str = ""

    def __str__(self) -> str:
        return " ".join((self.vertex.name, self.fragment.name, *self.defines))


def _read_programs(vertex: Path) -> Iterator[Program]:
    for effect, label, fragment, words in DECLARATION.findall(vertex.read_text("utf-8")):
        choices = [
            word.rstrip("?").split("|") + [""] * word.endswith("?") for word in words.split()
        ]
        for chosen in itertools.product(*choices):
            defines = tuple(sorted(filter(None, chosen)))
            yield Program(vertex, vertex.with_name(fragment), defines, effect, label)


@cache
def programs_of(vertex: Path) -> dict[tuple[str, tuple[str, ...]], Program]:
    """By the fragment shader's file name and the defines."""
    return {(each.fragment.name, each.defines): each for each in _read_programs(vertex)}


def all_programs(folder: Path = ROOT / "game") -> list[Program]:
    return [each for file in sorted(folder.rglob("*.vert")) for each in programs_of(file).values()]


def source(file: Path, defines: tuple[str, ...]) -> str:
    """With its neighbours `#include`d, and without comments: some drivers accept only ASCII."""
    text = re.sub(
        r'#include "(.+)"',
        lambda match: file.with_name(match[1]).read_text("utf-8"),
        file.read_text("utf-8"),
    )
    return VERSION + "".join(f"#define {define}\n" for define in defines) + re.sub("//.*", "", text)


class Compiler:
    """Compiles at once rather than at the first draw, so that a failure is known in time."""

    def __init__(self, gsg: GraphicsStateGuardian) -> None:
        self._gsg = gsg
        self._compiled: dict[Program, Shader | None] = {}
        self.turned_off: dict[str, str] = {}  # the label of each failed effect, by its id
        self.notices: deque[str] = deque()  # what the player has yet to be told
        self.fatal = ""  # why the open game must close

    def compile(self, program: Program) -> Shader | None:
        """None if the driver refuses it. Panda logs the driver's reasons."""
        if program not in self._compiled:
            stages = (source(file, program.defines) for file in (program.vertex, program.fragment))
            shader = Shader.make(Shader.SL_GLSL, *stages)
            works = shader.prepare_now(self._gsg.get_prepared_objects(), self._gsg) is not None
            self._compiled[program] = shader if works else None
            if not works:
                log.error("The shader %s does not compile", program)
        return self._compiled[program]

    def tried(self, program: Program) -> bool:
        return program in self._compiled

    def load(self, program: Program) -> Shader:
        if shader := self.compile(program):
            return shader
        if not program.effect:
            self.fatal = f"显卡驱动不能编译必需的着色器（{program}），请更新显卡驱动。"
            if program.vertex.is_relative_to(ENGINE):  # no dialog could be drawn
                raise DriverError(self.fatal)
        elif program.effect not in self.turned_off:
            self.turned_off[program.effect] = program.label
            self.notices.append(f"这块显卡画不出“{program.label}”，已经把它关掉了")
        return Shader.make(Shader.SL_GLSL, *(VERSION + stage for stage in NOTHING))


@cache
def compiler() -> Compiler:
    """The one for the window's context, which all buffers share."""
    gsg = GraphicsStateGuardianBase.get_default_gsg()
    assert isinstance(gsg, GraphicsStateGuardian)
    return Compiler(gsg)


@cache
def _declared(vertex: str, fragment: str, defines: tuple[str, ...]) -> Program:
    key = Path(fragment).name, tuple(sorted(defines))
    program = programs_of(ROOT / vertex).get(key)
    assert program, f"declare it in {vertex}: // program: {' '.join((key[0], *key[1]))}"
    return program


def load_shader(vertex: str, fragment: str, *defines: str) -> Shader:
    """Files are named from the project's root. One that has failed draws nothing."""
    return compiler().load(_declared(vertex, fragment, defines))


@cache
def _programs_for(folder: str, effect: str) -> list[Program]:
    return [each for each in all_programs(ROOT / folder) if each.effect == effect]


def compile_one(folder: str, effects: Iterable[str]) -> bool:
    """Ahead of their use, so that no frame has to compile them all. True once none is left."""
    programs = (each for effect in effects for each in _programs_for(folder, effect))
    if program := next((each for each in programs if not compiler().tried(each)), None):
        compiler().compile(program)
    return not program


@cache
def effect_works(folder: str, effect: str) -> bool:
    """For an effect of several passes, which must be left out as a whole. Compiles all of them."""
    for program in _programs_for(folder, effect):
        compiler().load(program)
    return effect not in compiler().turned_off
