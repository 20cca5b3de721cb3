"""Works out which buttons to press, for tests, screenshots and the benchmark."""

from collections.abc import Iterable, Iterator
from itertools import count

from patience import GAMES
from patience.games.calculation import rules as calculation
from patience.games.hypotenuse.rules import DEAL, UP
from patience.rules import NO_MOVE, source_of, target_of
from patience.rules.interface import Rules
from patience.rules.piles import height
from patience.session import Session
from patience.ui.tables.hypotenuse_targets import targets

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
    return [*presses, "A", "A"]


def switch_to(game: str) -> list[str]:
    """From the other game's table to a random deal of this one."""
    # Down and A answer the question and close the controls. At a table they change nothing.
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
        *("DOWN", "A", "RIGHT", "DOWN", "A", "B", "B"),  # Statistics, and the question
        *("DOWN", "A", "UP", "UP", "A", "A", "B"),  # Settings, with four colours on and off
        *("DOWN", "A", "DOWN", "B"),  # Title screen
    ]  # fmt: skip


def _stops(rules: Rules, position: bytearray) -> list[int]:
    placing = rules.NAME == calculation.NAME and height(position, rules.STOCK)
    return [pile for pile in range(rules.PILES) if placing or height(position, pile)]


def for_move(rules: Rules, position: bytearray, cursor: int, move: int) -> tuple[list[str], int]:
    """The fewest presses that make a move, and the pile that they leave the cursor on."""
    stops = _stops(rules, position)
    cursor = min(stops, key=lambda pile: (pile - cursor) % rules.PILES, default=cursor)
    source, target = source_of(move), target_of(move)
    places, pile = [target], source
    if rules.NAME != calculation.NAME:
        if move == DEAL:
            return ["SELECT"], cursor
        presses = ["UP"] if target == UP else ["A"]
        places = [] if target == UP else targets(position, source)
    elif target < rules.PILES:
        presses, places, pile = ["A"], [], target
    else:
        presses, pile = (["SELECT"], cursor) if source == rules.STOCK else (["UP"], source)
        places = calculation.homes(position, source)
        places = places if len(places) > 1 else []
    if places:
        presses += [*_around(places.index(target), len(places)), "A"]
    return _around(stops.index(pile) - stops.index(cursor), len(stops)) + presses, pile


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
