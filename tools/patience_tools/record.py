"""Reads and writes game records."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from patience import GAMES
from patience.games import entry
from patience.player.standing import kinds
from patience.rules.cards import LAST_DEAL
from patience.session import Session, joined
from patience_tools.errors import UserError
from patience_tools.notation import card_text, move_text, parse_card, parse_move
from patience_tools.textfile import (
    comments,
    complaint,
    items_by_line,
    quoted,
    read_text,
    source_name,
)

CUT_SHORT = "# Cut short:"
_KEYWORDS = ("game", "deal", "cards", "rules", "moves")
_LISTS = ("cards", "moves")  # these may go on over several lines
_PER_LINE = 13
_DECK = 52

_Item = tuple[int, str]  # its line, and its text


class Record(NamedTuple):
    """All that a record holds. A session keeps only the latest moves of a very long game."""

    session: Session
    moves: list[int]
    comments: list[str]


class RecordError(UserError):
    """A record that cannot be read. The text has the line, the item and the reason."""


def _error(item: _Item, reason: str) -> RecordError:
    return RecordError(complaint(*item, reason))


@contextmanager
def _blaming(item: _Item) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        reason = str(error)
        raise _error(item, reason[:1].lower() + reason[1:]) from error


def _fields(text: str) -> dict[str, list[_Item]]:
    """The items of each keyword, the keyword itself first."""
    fields: dict[str, list[_Item]] = {}
    for line, (first, *values) in items_by_line(text):
        keyword = first.lower()
        if keyword not in _KEYWORDS:
            raise _error((line, first), "a line starts with game, deal, cards, rules or moves")
        if keyword not in _LISTS:
            if keyword in fields:
                raise _error((line, first), f"already given in line {fields[keyword][0][0]}")
            if not values:
                raise _error((line, first), "its value is missing")
            if len(values) > 1:
                raise _error((line, values[1]), f"{keyword} takes one value, with no comma in it")
        fields.setdefault(keyword, [(line, first)]).extend((line, value) for value in values)
    return fields


def _choice(item: _Item, choices: Sequence[str]) -> str:
    if item[1].lower() not in choices:
        raise _error(item, "must be " + " or ".join(choices))
    return item[1].lower()


def variants_of(game: str) -> list[str]:
    """The usual one comes first."""
    return [entry(game).variants[variant] for variant in kinds(entry(game))[1:]]


def rules_named(game: str, name: str | None) -> str:
    """What `--rules` says, or else the game's usual."""
    if name and name not in variants_of(game):
        raise UserError(f"--rules {quoted(name)}: {game}'s are " + " or ".join(variants_of(game)))
    return name or variants_of(game)[0]


def parse_deal(text: str) -> int:
    """`msN` is PySolFC's name for the cards of our deal N."""
    digits = text.lower().removeprefix("ms").lstrip("0")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= len(str(LAST_DEAL))):
        raise ValueError(f"a deal is a whole number from 1 to {LAST_DEAL}, with or without ms")
    return int(digits)


def _dealt(fields: dict[str, list[_Item]]) -> Session:
    if "game" not in fields:
        raise RecordError("line 1: no game line; start with 'game' and " + " or ".join(GAMES))
    game = _choice(fields["game"][1], GAMES)
    variant = _choice(fields["rules"][1], variants_of(game)) if "rules" in fields else ""
    if "deal" in fields and "cards" in fields:
        raise _error(max(fields["deal"][0], fields["cards"][0]), "give deal or cards, not both")
    if "deal" in fields:
        with _blaming(fields["deal"][1]):
            return Session(game, parse_deal(fields["deal"][1][1]), variant=variant)
    if "cards" not in fields:
        raise _error(fields["game"][0], "no deal or cards line goes with it")
    keyword, *items = fields["cards"]
    cards = bytearray()
    decks = entry(game).rules().CARDS // _DECK
    for item in items:
        with _blaming(item):
            cards.append(parse_card(item[1]))
        if cards.count(cards[-1]) > decks:
            raise _error(item, f"one {card_text(cards[-1])} too many")
    if not cards:
        raise _error(keyword, "its cards are missing")
    with _blaming(keyword):
        return Session(game, cards=bytes(cards), variant=variant)


def parse_whole(text: str) -> Record:
    fields = _fields(text)
    session = _dealt(fields)
    moves = []
    for number, item in enumerate(fields.get("moves", [])[1:], 1):
        with _blaming(item):
            move = parse_move(session.rules.NAME, item[1])
        if reason := session.rules.refusal(session.position, move):
            raise _error(item, f"move {number} is illegal. {reason}.")
        session.play(move)
        moves.append(move)
    return Record(session, moves, comments(text))


def parse_record(text: str) -> Session:
    """The game at the end of a record's text."""
    return parse_whole(text).session


def read_whole(path: str) -> Record:
    """A record file, or standard input for `-`."""
    try:
        return parse_whole(read_text(path))
    except RecordError as error:
        raise RecordError(f"{source_name(path)}, {error}") from error


def read_record(path: str) -> Session:
    return read_whole(path).session


def read_records(paths: Sequence[str]) -> list[Session]:
    """All at once, so that the lines which a command prints pair up with the records given."""
    if paths.count("-") > 1:
        raise UserError("standard input holds one record, so give - only once")
    return [read_record(path) for path in paths]


def _lines(keyword: str, items: Iterable[str]) -> list[str]:
    words = list(items)
    starts = range(0, len(words), _PER_LINE)
    return [" ".join([keyword, *words[start : start + _PER_LINE]]) for start in starts]


def _remembered(session: Session) -> tuple[Sequence[int], str]:
    """The moves that a session still has, and what to say of any others."""
    archive = session.archive
    if not archive:
        return session.moves(), ""
    moves = [*joined(archive.route, archive.counts), *(session.moves() if archive.joined else ())]
    missing = session.move_count - len(moves)
    if not archive.joined:
        return moves, f"{missing} moves are missing, and it stops before the end."
    return moves, f"{missing} moves that only went in circles are left out." if missing else ""


def format_record(session: Session, moves: Sequence[int] | None = None) -> str:
    """`moves` are all of the game's, if the caller has kept them."""
    game = session.rules.NAME
    lines = [f"game {game}"]
    if session.deal:
        lines.append(f"deal {session.deal}")
    else:
        lines.append(" ".join(["cards", *map(card_text, session.cards)]))
    lines.append("rules " + session.variant)
    if moves is None:
        moves, loss = _remembered(session)
        if loss:
            lines.append(f"{CUT_SHORT} {loss}")
    lines += _lines("moves", (move_text(game, move) for move in moves))
    return "\n".join(lines) + "\n"
