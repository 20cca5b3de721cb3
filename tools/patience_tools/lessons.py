"""Proves each game's lessons.toml, and compiles it for the board. See docs/lessons.md."""

import re
import textwrap
import tomllib
import zlib
from collections.abc import Iterator
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import NamedTuple, NotRequired, TypedDict

from patience import GAMES
from patience.files import END
from patience.games import entry
from patience.rules import NO_MOVE, PLACES, move_of
from patience.rules.cards import FACE_DOWN
from patience.rules.interface import Rules
from patience.rules.piles import height, pack, turn_up
from patience_tools.games import part
from patience_tools.notation import move_text, parse_card, parse_move
from patience_tools.paths import DEVICE_PACKAGE

CLOSING = -2  # in place of a move: the lesson ends here
_TITLE_LETTERS = 20
_MOST_LINES = 60
_SECONDS = 120  # far more than any proof needs, so that a slow machine gets the same answers
_BUTTON = re.compile(r"\[(A|B|SEL|\^|_|<>)\]")
_NO_GLYPH = re.compile(r"[^ -~]|[][^_<>{|}~$]")  # the font has pictures in these places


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
    position = pack([[card], *piles[1:]], True)
    return any(
        height(bytearray(_after(rules, bytes(position), move)), foundation) > len(piles[foundation])
        for move in (move_of(0, target) for target in range(PLACES))
        if not rules.refusal(position, move)
    )


def _set_table(rules: Rules, lesson: Lesson) -> bytes:
    """A puzzle's start. The cards that it does not list are on the foundations."""
    piles: list[list[int]] = [[] for _ in range(rules.PILES + 1 + len(rules.FOUNDATIONS))]
    for number, text in enumerate(lesson["piles"]):
        piles[number] = _cards(text)
    piles[rules.STOCK] = _cards(lesson.get("stock", ""))[::-1]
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
    position = pack(piles, True)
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
    position = bytes(rules.lay_out(rules.deal_cards(lesson["deal"]), True))
    lines = {}
    for step in lesson["steps"]:
        move = parse_move(rules.NAME, step["move"])
        lines[position] = Line(move, step["say"], step.get("why", ""))
        position = _after(rules, position, move)
    if not _wins(rules.NAME, position):
        raise LessonError("its moves lose the deal")
    return lines | {position: Line(CLOSING, lesson["closing"])}


def _puzzle(rules: Rules, lesson: Lesson) -> dict[bytes, Line]:
    """Follows every winning move. A position belongs to the first step that reaches it."""
    game = rules.NAME
    if not lesson["steps"][0].get("wrong"):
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


def source_path(game: str) -> Path:
    return Path(__file__).parent / "games" / game / "lessons.toml"


def board_path(game: str) -> Path:
    return DEVICE_PACKAGE / "games" / game / "data" / "lessons.txt"


def compile_game(game: str) -> bytes:
    source = tomllib.loads(source_path(game).read_text(encoding="utf-8"))
    text = []
    for lesson in source["lesson"]:
        try:
            text += compile_lesson(game, lesson, source["columns"], source["rows"])
        except ValueError as error:
            raise LessonError(f"{game}, {lesson['title']}: {error}") from error
    return "\n".join(text).encode("ascii") + END


if __name__ == "__main__":
    try:
        for name in GAMES:
            if source_path(name).exists():
                board_path(name).write_bytes(compile_game(name))
    except LessonError as error:
        raise SystemExit(str(error)) from None
