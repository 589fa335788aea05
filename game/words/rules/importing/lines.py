"""What a line is among its neighbours: a title, a run of words, or half of an entry."""

import itertools
import re
import statistics
from collections.abc import Iterator

from game.words.rules.entries import LONGEST, letters_of
from game.words.rules.importing.asides import drop_bullets, set_aside
from game.words.rules.importing.pieces import CONTENT, Kind, Piece
from game.words.rules.importing.suggestions import SAME, agreement, agrees, known
from game.words.rules.importing.tables import Line, Skipped
from game.words.rules.library import built_in, glossary

TITLE = re.compile(
    r"(?i)[单生]词[表本汇]|词汇表|默写|听写|[上下]册|[教研师标]版|学期"
    r"|\b(?:word ?list|vocabulary|(?:new|key) words|words (?:for|in|of))\b"
)
FORM_FIELD = re.compile(r"(?i)(?:name|class|date|姓名|班级|日期)\s*[:：]\s*(?:_|班级|class|$)")
MOSTLY = 0.7
SAMPLE = 40  # pairs of lines, to tell whether meanings stand above their words or below
PHRASE = 3  # words; where lines are usually longer, they are runs of single words
GUESSED_SPLIT = "按空格分成了几个单词，请核对"
GUESSED_PAIR = "释义在另一行，按顺序配的，请核对"


def _shape(line: Line) -> set[Kind]:
    return {piece.kind for piece in line.pieces if piece.kind in CONTENT}


def _has_clue(line: Line) -> bool:
    return Kind.WORD in _shape(line) and len(_shape(line)) > 1


def interpret(lines: list[Line]) -> list[Line]:
    """The lines, with titles marked, runs of words split and halves joined."""
    drop_bullets(lines)
    _mark_titles([line for line in lines if not line.dropped])
    for kind in (Kind.MEANING, Kind.EMOJI):
        absorbed = _join_halves([line for line in lines if not line.dropped], kind)
        lines = [line for line in lines if id(line) not in absorbed]
    _split_runs([line for line in lines if not line.dropped])
    for line in lines:
        set_aside(line)
    _mark_headings([line for line in lines if not line.dropped])
    return lines


def _mark_titles(lines: list[Line]) -> None:
    """Unit 5 begins a title, unless most lines begin so, or an entry clearly follows."""
    marked = sum(bool(line.of(Kind.MARKER)) for line in lines)
    for line in lines:
        words, markers = line.of(Kind.WORD), line.of(Kind.MARKER)
        if all(piece.kind is Kind.ROUTINE for piece in line.pieces):
            line.dropped = Skipped.NO_TEXT
        if FORM_FIELD.search(line.text):
            line.dropped = Skipped.FORM
        crowded = min(len(words), len(line.of(Kind.MEANING))) >= PHRASE  # a list on one line
        if crowded or not (markers or TITLE.search(line.text)):
            continue
        lone = any(" " not in word.text and not word.text[0].isupper() for word in words)
        if TITLE.search(line.text):
            title = not _has_clue(line) or bool(markers) or not lone
            title = title and not (marked > len(lines) / 2 and _has_clue(line) and len(lines) > 2)
        else:
            beside = any(word.column != markers[0].column for word in words) and _has_clue(line)
            leads = line.pieces.index(markers[0]) < line.pieces.index((words or markers)[0])
            usual = marked > len(lines) / 2 and len(lines) > 1
            title = not words or (leads and not (beside or usual or lone or line.of(Kind.EMOJI)))
        if title:
            line.dropped = Skipped.TITLE


def _words_in(piece: Piece) -> Iterator[Piece]:
    """A run cut at its spaces, except inside the phrases that the game knows."""
    tokens = piece.text.split()
    while tokens:
        lengths = range(min(PHRASE, len(tokens)), 1, -1)
        length = next((n for n in lengths if _is_phrase(" ".join(tokens[:n]))), 1)
        yield piece._replace(text=" ".join(tokens[:length]), after="")
        tokens = tokens[length:]


def _is_phrase(text: str) -> bool:
    senses = glossary().get(letters_of(text))
    return any(entry.written for entry in senses) if senses else known(letters_of(text))


def _is_topic(meanings: list[Piece], parts: list[Piece]) -> bool:
    """Whether the one meaning names a topic for a run of words: `颜色：red blue yellow`."""
    words = [letters_of(part.text) for part in parts]
    if len(meanings) != 1 or meanings[0].after not in tuple(":：") or len(words) < 2:
        return False
    return all(
        word in built_in() and agreement(word, meanings[0].text) < SAME for word in words
    ) and (len(words) >= PHRASE or not any(agrees(word, meanings[0].text) for word in words))


def _split_runs(lines: list[Line]) -> None:
    """`apple banana cat` is three words, but `get up` among single words is one."""
    bare_words = [word for line in lines if not _has_clue(line) for word in line.of(Kind.WORD)]
    lengths = [len(word.text.split()) for word in bare_words] or [0]
    usual = len(bare_words) > len(lines) / 2 and (
        statistics.median(lengths) >= PHRASE or len(lines) == 1
    )
    for line in lines:
        words, meanings = line.of(Kind.WORD), line.of(Kind.MEANING)
        if not any(" " in word.text for word in words):
            continue
        pieces, clued = list[Piece](), _has_clue(line)
        for piece in line.pieces:
            parts = list(_words_in(piece)) if piece.kind is Kind.WORD else [piece]
            familiar = sum(known(letters_of(part.text)) for part in parts) / len(parts)
            if clued:
                split = len(words) == 1 and len(parts) == len(meanings) > 1
                split = split and len(parts) / 2 < sum(
                    agrees(letters_of(part.text), meaning.text)
                    for part, meaning in zip(parts, meanings, strict=True)
                )
                split = split or _is_topic(meanings, parts)
            elif piece.after in tuple(".?!"):
                split = False
            else:
                long = len(letters_of(piece.text)) > LONGEST
                split = (usual and (long or familiar >= MOSTLY)) or (long and familiar >= MOSTLY)
            if split and len(parts) > 1:
                line.doubt = GUESSED_SPLIT if familiar < 1 or len(parts) < PHRASE else ""
            pieces += parts if split else [piece]
        line.pieces = pieces


def _join_halves(lines: list[Line], kind: Kind) -> set[int]:
    """Words on one line and clues of a kind on the next, as flash cards and wide tables have them.

    Returns the ids of the lines that were joined to another.
    """
    worded = [line for line in lines if line.of(Kind.WORD)]
    wanting = [line for line in worded if not line.of(kind)]
    clues = {id(line) for line in lines if line.of(kind) and not line.of(Kind.WORD)}
    if not wanting or len(clues) < MOSTLY * len(wanting) or len(wanting) < len(worded) / 2:
        return set()
    halves = [line for line in lines if id(line) in clues or line.of(Kind.WORD)]
    runs = [list(run) for _, run in itertools.groupby(halves, lambda line: id(line) in clues)]
    blocks = len(runs) <= 3 and max(len(run) for run in runs if id(run[0]) not in clues) > 1
    sides = (list(_pairs(runs, clues, side, blocks=blocks)) for side in (1, -1))
    pairs = max(sides, key=lambda pairs: (sum(map(_agreed, pairs[:SAMPLE])), len(pairs)))
    pairs = [(word, clue) for word, clue in pairs if not word.of(kind)]
    if len(pairs) < MOSTLY * len(wanting):
        return set()
    for word, clue in pairs:
        word.doubt = GUESSED_PAIR if blocks and not _agreed((word, clue)) else word.doubt
        word.pieces = [*word.pieces, *clue.pieces]
    return {id(clue) for _, clue in pairs}


def _agreed(pair: tuple[Line, Line]) -> bool:
    word, meanings = pair[0].of(Kind.WORD)[0], pair[1].of(Kind.MEANING)
    return bool(meanings) and agrees(letters_of(word.text), meanings[0].text)


def _pairs(
    runs: list[list[Line]], clues: set[int], side: int, *, blocks: bool
) -> Iterator[tuple[Line, Line]]:
    """Each line of words with the line of clues on one side of it, or each block with a block."""
    for index, run in enumerate(runs):
        if id(run[0]) in clues or not 0 <= index + side < len(runs):
            continue
        beside = runs[index + side][::side]
        if not blocks:
            yield run[::side][-1], beside[0]
        elif len(beside) >= len(run):
            yield from zip(run, beside[: len(run)][::side], strict=True)


def _mark_headings(lines: list[Line]) -> None:
    """Among entries with clues, a bare word may be a heading: Animals, My family."""
    if sum(map(_has_clue, lines)) < max(2, MOSTLY * len(lines)):
        return
    first = next(line for line in lines if line.of(Kind.WORD))
    for line in lines:
        words = line.of(Kind.WORD)
        if len(words) == 1 and not _has_clue(line) and letters_of(words[0].text) not in glossary():
            if line is first and (words[0].text[0].isupper() or " " in words[0].text):
                line.dropped = Skipped.TITLE
            else:
                line.doubt = "这一行没有释义，也可能是小标题"
