"""Proves each game's lessons.toml, and compiles it for the board. See docs/lessons.md."""

import re
import sys
import textwrap
import tomllib
import zlib
from collections.abc import Iterator
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import (
    Any,
    NamedTuple,
    NotRequired,
    TypedDict,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from patience import GAMES
from patience.files import END
from patience.games import entry
from patience.games.deals import EASY
from patience.rules import NO_MOVE, PLACES, move_of
from patience.rules.cards import FACE_DOWN
from patience.rules.interface import Rules
from patience.rules.piles import height, pack, turn_up
from patience.session import Session
from patience_tools.commands.deals import read_list
from patience_tools.games import part
from patience_tools.notation import move_text, parse_card, parse_move
from patience_tools.paths import DEVICE_PACKAGE

CLOSING = -2  # in place of a move: the lesson ends here
_TITLE_LETTERS = 18
_MOST_LINES = 60
_SECONDS = 120  # far more than any proof needs, so that a slow machine gets the same answers
_FORMS = {dict: "a table", list: "a list", str: "text in quotes", int: "a whole number"}
_BUTTON = re.compile(r"\[(A|B|SEL|\^|_|<>)\]")
_NO_GLYPH = re.compile(r"[^ -~]|[][^_<>{|}~$@]")  # the font has pictures in these places


class Step(TypedDict, total=False):
    say: str
    move: str
    wrong: str
    why: str


class Lesson(TypedDict):
    title: str
    why: str
    steps: list[Step]
    closing: str
    deal: NotRequired[int]
    foundations: NotRequired[list[int]]
    piles: NotRequired[list[str]]
    stock: NotRequired[str]
    reserve: NotRequired[list[str]]


class Practice(TypedDict):
    title: str
    deal: int
    say: str
    closing: str


class Source(TypedDict):
    columns: int
    rows: int
    lesson: list[Lesson]
    practice: Practice


class Line(NamedTuple):
    """What the board knows of one position."""

    move: int
    prompt: str
    why: str = ""


class LessonError(ValueError):
    """A lesson does not hold, or does not fit."""


def _cards(text: str) -> list[int]:
    return [parse_card(word.lstrip("?")) | FACE_DOWN * (word[0] == "?") for word in text.split()]


def _after(rules: Rules, position: bytes, move: int) -> bytes:
    copy = bytearray(position)
    rules.play(copy, move)
    return bytes(copy)


def _takes(rules: Rules, piles: list[list[int]], foundation: int, card: int) -> bool:
    """Asks the rules, so that this file need not know how a game's foundations climb."""
    position = pack([[card], *piles[1:]], entry(rules.NAME).usual)
    return any(
        height(bytearray(_after(rules, bytes(position), move)), foundation) > len(piles[foundation])
        for move in (move_of(0, target) for target in range(PLACES))
        if not rules.refusal(position, move)
    )


def _set_table(rules: Rules, lesson: Lesson) -> bytes:
    """A puzzle's start. The cards that it does not list are on the foundations."""
    piles: list[list[int]] = [[] for _ in range(max(rules.STOCK, rules.FOUNDATIONS[-1]) + 1)]
    if "piles" not in lesson or "foundations" not in lesson:
        raise LessonError("it needs a deal, or else piles and foundations")
    reserve = [n for n in range(rules.PILES, rules.FOUNDATIONS[0]) if n != rules.STOCK]
    for key, places in (("piles", range(rules.PILES)), ("reserve", reserve)):
        texts = lesson["piles"] if key == "piles" else lesson.get("reserve", [])
        if len(texts) > len(places):
            raise LessonError(f"{key} lists more than the game's {len(places)}")
        for number, text in zip(places, texts, strict=False):
            piles[number] = _cards(text)
    if "stock" in lesson and rules.STOCK >= 0:
        piles[rules.STOCK] = _cards(lesson["stock"])[::-1]
    if len(lesson["foundations"]) != len(rules.FOUNDATIONS):
        raise LessonError(f"foundations must list {len(rules.FOUNDATIONS)} heights")
    spare = sorted(rules.deal_cards(1))
    for card in (card & ~FACE_DOWN for cards in piles for card in cards):
        if card not in spare:
            raise LessonError("it has a card too often")
        spare.remove(card)
    for foundation, count in zip(rules.FOUNDATIONS, lesson["foundations"], strict=True):
        for _ in range(count):
            card = next((card for card in spare if _takes(rules, piles, foundation, card)), 0)
            if not card:
                raise LessonError("no card is left for a foundation")
            spare.remove(card)
            piles[foundation].append(card)
    if spare:
        raise LessonError("some cards are nowhere")
    position = pack(piles, entry(rules.NAME).usual)
    if any(turn_up(position, number) for number in range(rules.PILES)):
        raise LessonError("a top card is face down")
    return bytes(position)


@cache
def _wins(game: str, position: bytes) -> bool:
    verdict, _ = part(game, "solver").solve(bytearray(position), _SECONDS)
    if verdict == "unknown":
        raise LessonError("the solver cannot decide it")
    return verdict == "winnable"


def _orders(position: bytes) -> Iterator[bytes]:
    """The position with its face-down cards in every order."""
    places = [n for n in range(position[0], len(position) - 1) if position[n] & FACE_DOWN]
    copy = bytearray(position)
    for order in permutations(position[place] for place in places):
        for place, card in zip(places, order, strict=True):
            copy[place] = card
        yield bytes(copy)


def _guided(rules: Rules, lesson: Lesson) -> dict[bytes, Line]:
    position = bytes(rules.lay_out(rules.deal_cards(lesson["deal"]), entry(rules.NAME).usual))
    lines = {}
    for number, step in enumerate(lesson["steps"], 1):
        if "move" not in step or "say" not in step:
            raise LessonError(f"step {number} needs a move and a say")
        move = parse_move(rules.NAME, step["move"])
        lines[position] = Line(move, step["say"], step.get("why", ""))
        position = _after(rules, position, move)
    if not _wins(rules.NAME, position):
        raise LessonError("its moves lose the deal")
    return lines | {position: Line(CLOSING, lesson["closing"])}


def _puzzle(rules: Rules, lesson: Lesson) -> dict[bytes, Line]:
    """Follows every winning move. A position belongs to the first step that reaches it."""
    game = rules.NAME
    if not (lesson["steps"] and lesson["steps"][0].get("wrong")):
        raise LessonError("its first step has no wrong move")
    lines: dict[bytes, Line] = {}
    reached = [_set_table(rules, lesson)]
    for number, step in enumerate(lesson["steps"], 1):
        lines |= dict.fromkeys(reached, Line(NO_MOVE, step.get("say", ""), step.get("why", "")))
        following, losing = [], set()
        for position in reached:
            for move in rules.legal_moves(bytearray(position)):
                after = _after(rules, position, move)
                if not _wins(game, after):
                    losing.add(move_text(game, move))
                elif not all(_wins(game, _after(rules, o, move)) for o in _orders(position)):
                    raise LessonError(f"{move_text(game, move)} wins only by luck in step {number}")
                elif after not in lines:
                    following.append(after)
        if losing != set(step.get("wrong", "").split()):
            raise LessonError(f"the wrong moves of step {number} are '{' '.join(sorted(losing))}'")
        if not following:
            raise LessonError(f"no move wins in step {number}")
        reached = following
    return lines | dict.fromkeys(reached, Line(CLOSING, lesson["closing"]))


def _check_text(text: str, columns: int, rows: int, buttons: bool = False) -> None:
    shown = _BUTTON.sub(lambda button: "x" * len(button[1]), text) if buttons else text
    if _NO_GLYPH.search(shown):
        raise LessonError(f"the board cannot show '{text}'")
    lines = textwrap.wrap(shown, columns, break_long_words=False, break_on_hyphens=False)
    if len(lines) > rows or any(len(line) > columns for line in lines):
        raise LessonError(f"'{text}' does not fit: {lines}")


def compile_lesson(game: str, lesson: Lesson, columns: int, rows: int) -> list[str]:
    """The lesson's lines in the board's file. Raises ValueError unless all of it holds."""
    lines = (_guided if "deal" in lesson else _puzzle)(entry(game).rules(), lesson)
    if len(lines) > _MOST_LINES:
        raise LessonError(f"it has {len(lines)} positions")
    if len({zlib.crc32(position) for position in lines}) < len(lines):
        raise LessonError("two positions have one checksum")
    _check_text(lesson["title"], _TITLE_LETTERS, 1)
    _check_text(lesson["why"], columns, rows)
    text = [f"= {lesson['title']}", f"@ {next(iter(lines)).hex()}", f"! {lesson['why']}"]
    for position, line in lines.items():
        _check_text(line.prompt, columns, rows, buttons=True)
        _check_text(line.why, columns, rows)
        text.append(f"{zlib.crc32(position):08x} {line.move} {line.prompt}|{line.why}")
    return text


def _compile_practice(game: str, practice: Practice, columns: int, rows: int) -> list[str]:
    """It has one position, and its closing words stand where a lesson's `why` does."""
    if practice["deal"] not in read_list(game, EASY):
        raise LessonError(f"deal {practice['deal']} is not an easy one")
    _check_text(practice["title"], _TITLE_LETTERS, 1)
    for text in (practice["say"], practice["closing"]):
        _check_text(text, columns, rows, buttons=True)
    position = Session(game, practice["deal"]).position
    step = f"{zlib.crc32(position):08x} {NO_MOVE} {practice['say']}|"
    return [f"= {practice['title']}", f"@ {position.hex()}", f"! {practice['closing']}", step]


def source_path(game: str) -> Path:
    return Path(__file__).parent / "games" / game / "lessons.toml"


def board_path(game: str) -> Path:
    return DEVICE_PACKAGE / "games" / game / "data" / "lessons.txt"


def _check_shape(value: object, kind: Any, where: str) -> None:
    """That what was read has the keys and the types of `kind`."""
    form = dict if is_typeddict(kind) else get_origin(kind) or kind
    if type(value) is not form:
        raise LessonError(f"{where or 'the file'} must be {_FORMS[form]}")
    if isinstance(value, list):
        for number, item in enumerate(value, 1):
            _check_shape(item, get_args(kind)[0], f"{where} {number}")
    elif isinstance(value, dict):
        kinds, inside = get_type_hints(kind), where + ", " if where else ""
        for key in sorted(kind.__required_keys__ - value.keys()):
            raise LessonError(f"{inside}{key} is missing")
        for key, item in value.items():
            if key not in kinds:
                raise LessonError(f"{inside}{key} is not one of " + ", ".join(kinds))
            _check_shape(item, kinds[key], inside + key)


def compile_game(game: str) -> bytes:
    """Raises LessonError, which names the file and the cause."""
    path = source_path(game)
    where = str(path)
    try:
        source = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        _check_shape(source, Source, "")
        text = []
        for lesson in source["lesson"]:
            where = f"{path}, {lesson['title']}"
            text += compile_lesson(game, lesson, source["columns"], source["rows"])
        where = f"{path}, practice"
        text += _compile_practice(game, source["practice"], source["columns"], source["rows"])
    except (OSError, ValueError) as error:
        raise LessonError(f"{where}: {error}") from error
    return "\n".join(text).encode("ascii") + END


if __name__ == "__main__":
    try:
        for name in sys.argv[1:] or GAMES:
            if source_path(name).exists():
                board_path(name).write_bytes(compile_game(name))
    except LessonError as error:
        raise SystemExit(str(error)) from None
