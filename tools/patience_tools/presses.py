"""Works out which buttons to press, for tests, screenshots and the benchmark."""

from collections.abc import Iterable, Iterator
from itertools import count

from patience import GAMES, buttons
from patience.games import entry
from patience.rules import NO_MOVE, source_of
from patience.rules.interface import Rules
from patience.rules.piles import height
from patience.session import Session

HINT = ["START", "A"]
FINISH = ["SELECT"]
# The end of the in-game menu, which is the same whether or not the game is over.
_MENU = (
    "Undo", "Redo", "Restart", "New game", "Controls", "How to play", "Statistics", "Settings",
    "Title screen",
)  # fmt: skip


def menu(item: str) -> list[str]:
    """From a table, chooses an item of the in-game menu."""
    return ["START", *["UP"] * (len(_MENU) - _MENU.index(item)), "A"]


def _around(steps: int, ring: int, on: str = "RIGHT", back: str = "LEFT") -> list[str]:
    steps %= ring
    return [on] * steps if 2 * steps <= ring else [back] * (ring - steps)


def new_game(game: str, deal: int, strict: bool) -> list[str]:
    """From a first power-on to this table."""
    presses = [*["DOWN"] * GAMES.index(game), "A", "UP"]
    if not strict:
        presses += ["UP", "RIGHT", "DOWN"]
    presses.append("A")
    for place, digit in enumerate(reversed(str(deal))):
        presses += [*_around(int(digit) - (place == 0), 10, "UP", "DOWN"), "LEFT"]
    return [*presses, "A", "B"]


def switch_to(game: str) -> list[str]:
    """From the other game's table to a random deal of this one."""
    # Down and A answer the question and skip the lesson. At a table they change nothing.
    return [*menu("New game"), "DOWN", "RIGHT", "UP", "A", *["DOWN", "A"] * 2]


def tour(game: str) -> list[str]:
    """From a table, through every page but the coach's and the ending, and back."""
    pages = ["RIGHT"] * 6
    return [
        *("DOWN", "RIGHT", "B"),
        *menu("Undo"), "RIGHT", "A",
        *menu("Restart"), "B",
        *("DOWN", "A", "UP", "A", "UP", "B", "B"),  # New game, and its deal number
        *("DOWN", "A", "B"),  # Controls
        *("DOWN", "A", "A", *pages, "B", "DOWN", "A", *pages, "B", "B"),  # How to play
        *("DOWN", "A", "A", "RIGHT", "UP", "A", "B", "B"),  # Statistics, and the question
        *("DOWN", "A", "UP", "UP", "A", "A", "B"),  # Settings, with four colours on and off
        *("DOWN", "A", *["DOWN"] * 3, "A", "RIGHT", "SELECT", "B", "B"),  # Title, and Challenges
    ]  # fmt: skip


def _stops(rules: Rules, position: bytearray) -> list[int]:
    controls = entry(rules.NAME).controls()
    return [pile for pile in range(rules.PILES) if controls.stops_at(position, pile)]


def for_move(rules: Rules, position: bytearray, cursor: int, move: int) -> tuple[list[str], int]:
    """The fewest presses that make a move, and the pile that they leave the cursor on."""
    controls = entry(rules.NAME).controls()
    stops = _stops(rules, position) or [cursor]
    here = stops.index(min(stops, key=lambda pile: (pile - cursor) % rules.PILES))
    ways = []
    for there, pile in enumerate(stops):
        for name in ("SELECT", "UP", "A"):
            proposal = controls.propose(position, pile, getattr(buttons, name))
            if move in proposal.moves and not proposal.refusal:
                choice = [*_around(proposal.moves.index(move), len(proposal.moves)), "A"]
                walk = _around(there - here, len(stops))
                ways.append(([*walk, name, *choice * bool(proposal.keys)], pile))
    return min(ways, key=lambda way: len(way[0]))


class _Tagged:
    """A position whose cards have tags, so that twins can be told apart between two copies."""

    def __init__(self, session: Session) -> None:
        self.rules = session.rules
        self.position = bytearray(session.position)
        tags = count()
        self.piles = [[next(tags) for _ in range(n)] for n in self._heights()]

    def _heights(self) -> list[int]:
        return [height(self.position, pile) for pile in range(self.position[0] - 1)]

    def play(self, move: int) -> int:
        """Make a move, and return the tag of the first card that it moved."""
        self.rules.play(self.position, move)
        heights, source = self._heights(), source_of(move)
        moved = self.piles[source][heights[source] :]
        del self.piles[source][heights[source] :]
        first = moved[0]
        for pile, size in zip(self.piles, heights, strict=True):
            while len(pile) < size:
                pile.append(moved.pop(0))
        return first


def _planned(session: Session, moves: Iterable[int]) -> Iterator[list[str]]:
    rules = session.rules
    recorded, table = _Tagged(session), _Tagged(session)
    gone_up = set()
    cursor = 0
    for move in moves:
        if rules.finish(table.position):
            yield FINISH
            return
        if recorded.play(move) in gone_up:
            continue
        presses, cursor = for_move(rules, table.position, cursor, move)
        yield presses
        table.play(move)
        while (safe := rules.safe_move(table.position)) != NO_MOVE:
            gone_up.add(table.play(safe))
        stops = _stops(rules, table.position)
        cursor = min(stops, key=lambda pile: (pile - cursor) % rules.PILES, default=cursor)


def play(session: Session, moves: Iterable[int]) -> list[list[str]]:
    """The presses for each of a record's moves that does not make itself, from a fresh table."""
    return list(_planned(session, moves))
