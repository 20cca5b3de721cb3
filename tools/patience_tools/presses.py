"""Works out which buttons to press, for tests, screenshots and the benchmark.

Menu items go by their labels. A fixed list of presses is found by trying it in the simulator.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count
from typing import Any

from patience import GAMES, buttons
from patience.games import entry
from patience.rules import NO_MOVE, move_of, source_of, target_of
from patience.rules.interface import Rules
from patience.rules.piles import height
from patience.session import Session
from patience_tools.firmware.boardspecs import BUTTONS
from patience_tools.simulator.machine import Machine

HINT = ["START", "A"]
FINISH = ["SELECT"]
_MOST_VALUES = 20  # of one item


def _open_menu(machine: Machine) -> Any:
    pages = machine.shell.scene.pages
    return pages[-1] if pages and hasattr(pages[-1], "items") else None


def labels(machine: Machine) -> list[str]:
    """Of the open menu, those that are scrolled out of sight too."""
    return [" ".join(item.text.split()) for item in _open_menu(machine)._items]


def chosen(machine: Machine) -> str:
    return labels(machine)[_open_menu(machine).index]


def _tap(machine: Machine, *names: str) -> list[str]:
    for name in names:
        machine.press(name)
        machine.settle()
    return list(names)


def point_at(machine: Machine, label: str) -> list[str]:
    """Move to the item that has this label, or starts with its words. Returns the presses.

    With no menu open, it opens the game's.
    """
    opening = [] if _open_menu(machine) else _tap(machine, "START")
    shown = labels(machine)
    found = [label] if label in shown else [each for each in shown if each.startswith(label + " ")]
    if len(found) != 1:
        raise ValueError(f"{label!r} is not one item of {shown}")
    steps = shown.index(found[0]) - _open_menu(machine).index
    # Items come and go at the top of the game's menu, and at the end of others. A list of
    # presses that passes none of those works in more places than it was tried in.
    if opening and steps:
        steps -= len(shown)
    return opening + _tap(machine, *["DOWN"] * steps, *["UP"] * -steps)


def _set(machine: Machine, text: str) -> list[str]:
    made = point_at(machine, text.partition(" <")[0])
    for _ in range(_MOST_VALUES):
        if chosen(machine) == text:
            return made
        made += _tap(machine, "RIGHT")
    raise ValueError(f"{chosen(machine)!r} cannot be made {text!r}")


def choose(machine: Machine, *steps: str) -> list[str]:
    """A step is a label to choose, a value to set, as in "Sound <off>", or a button.

    Each is left to settle. Returns the presses.
    """
    made = []
    for step in steps:
        if step in BUTTONS:
            made += _tap(machine, step)
        elif step.endswith(">"):
            made += _set(machine, step)
        else:
            made += point_at(machine, step) + _tap(machine, "A")
    return made


@cache
def _tried(game: str, *steps: str) -> tuple[str, ...]:
    """From a table of that game."""
    with Machine(draw=False) as machine:
        machine.boot()
        machine.begin(Session(game, 1, strict=False))
        return tuple(choose(machine, *steps))


def _around(steps: int, ring: int, on: str = "RIGHT", back: str = "LEFT") -> list[str]:
    steps %= ring
    return [on] * steps if 2 * steps <= ring else [back] * (ring - steps)


def new_game_steps(game: str, deal: int, variant: str | bool) -> list[str]:
    """For `choose`: from a first power-on to this deal, and the offer of its lesson.

    A bool is a Session's `strict`.
    """
    if isinstance(variant, bool):
        variant = Session(game, deal, variant).variant
    steps = [entry(game).title, f"Rules <{variant}>", "Start a deal by number"]
    for place, digit in enumerate(reversed(str(deal))):
        steps += [*_around(int(digit) - (place == 0), 10, "UP", "DOWN"), "LEFT"]
    return [*steps, "A"]


def tour_steps(game: str) -> list[str]:
    """For `choose`: from a table, through every page but the coach's and the ending, and back."""
    reading = []
    for name in dict.fromkeys([game, *GAMES]):
        reading += [entry(name).title + " rules", *["RIGHT"] * 6, "B"]
    return [
        *("DOWN", "RIGHT", "B"),
        *("Undo", "RIGHT", "A"),
        *("Restart", "B"),
        *("New game", "Start a deal by number", "UP", "B", "B"),
        *("Controls", "B"),
        *("How to play", *reading, "B"),
        *("Statistics", "Rules", "RIGHT", "Clear these statistics", "B", "B"),
        *("Settings", "Deck colours", "Deck colours", "B"),
        *("Title screen", "Challenges", "RIGHT", "SELECT", "B", "B"),
    ]


def menu(*steps: str) -> list[str]:
    """From a table, chooses an item of the in-game menu, and takes any further steps."""
    return list(_tried(GAMES[0], *steps))


def tour(game: str) -> list[str]:
    return list(_tried(game, *tour_steps(game)))


def _stops(rules: Rules, position: bytearray) -> list[int]:
    controls = entry(rules.NAME).controls()
    return [pile for pile in range(controls.places) if controls.stops_at(position, pile)]


def _settled(rules: Rules, position: bytearray, cursor: int) -> int:
    """The cursor's pile, or the next that it stops at."""
    stops = _stops(rules, position)
    return min(stops, key=lambda pile: (pile < cursor, pile), default=cursor)


def for_move(rules: Rules, position: bytearray, cursor: int, move: int) -> tuple[list[str], int]:
    """The fewest presses that make a move, and the pile that they leave the cursor on."""
    controls = entry(rules.NAME).controls()
    stops = _stops(rules, position) or [cursor]
    here = stops.index(_settled(rules, position, cursor))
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
        heights = [height(self.position, pile) for pile in range(self.position[0] - 1)]
        self.piles = [[next(tags) for _ in range(n)] for n in heights]

    def play(self, move: int) -> int:
        """Make a move, and return the tag of the first card that it moved."""
        moved = []
        for source, landing, cards in self.rules.flights(self.position, move):
            if not cards:  # the waste is turned over
                source, landing, cards = landing, source, len(self.piles[landing])
            run = self.piles[source][-cards:]
            del self.piles[source][-cards:]
            self.piles[landing] += run[::-1] if self.rules.STOCK in (source, landing) else run
            moved += run
        self.rules.play(self.position, move)
        return moved[0]

    def moving(self, tag: int, target: int) -> int:
        """The move that takes this card there, wherever it lies now. NO_MOVE if there is none."""
        source = next(number for number, tags in enumerate(self.piles) if tag in tags)
        cards = len(self.piles[source]) - self.piles[source].index(tag)
        for move in move_of(source, target), move_of(source, target, cards):
            if source != self.rules.STOCK and not self.rules.refusal(self.position, move):
                if self.rules.flights(self.position, move)[0][2] == cards:
                    return move
        return NO_MOVE


def _planned(session: Session, moves: Iterable[int]) -> Iterator[list[str]]:
    """Automatic moves put the table ahead of the record, so cards are followed by their tags."""
    rules = session.rules
    recorded, table = _Tagged(session), _Tagged(session)
    gone_up = set()
    cursor = 0
    for wanted in moves:
        from_stock = source_of(wanted) == rules.STOCK
        in_step = table.piles[rules.STOCK] == recorded.piles[rules.STOCK]
        tag = recorded.play(wanted)
        # The table makes up for a draw that it skips, once it needs a card from there.
        for _ in range(2 * rules.CARDS):
            if rules.finish(table.position):
                yield FINISH
                return
            if from_stock:
                if not in_step or rules.refusal(table.position, wanted):
                    break
            elif tag in gone_up:
                break
            move = wanted if from_stock else table.moving(tag, target_of(wanted))
            done = move != NO_MOVE
            move = move if done else move_of(rules.STOCK, 0)
            presses, cursor = for_move(rules, table.position, cursor, move)
            yield presses
            table.play(move)
            if source_of(move) not in rules.FOUNDATIONS:
                while (safe := rules.safe_move(table.position)) != NO_MOVE:
                    gone_up.add(table.play(safe))
                if rules.FINISHES_UNASKED and rules.finish(table.position):
                    return
            cursor = _settled(rules, table.position, cursor)
            if done:
                break


def play(session: Session, moves: Iterable[int]) -> list[list[str]]:
    """The presses for each of a record's moves that does not make itself, from a fresh table."""
    return list(_planned(session, moves))
