"""The fixed lists of presses that the benchmark plays."""

from itertools import islice
from pathlib import Path

from patience import GAMES
from patience.session import Session
from patience_tools import presses
from patience_tools.games import part
from patience_tools.record import read_record
from patience_tools.smallvm.machine import COLLECT, Table

Script = list[str | Table]

RESUMED_MOVES = 200
_RECORDS = Path(__file__).parent.parent / "games"
_HINTS_PER_WIN = 10
_HINTS_FOLLOWED = 3
_UNDOS = 15
_REVIEWS = 5


def recorded(game: str, outcome: str = "won") -> list[Table]:
    sessions = [
        read_record(str(path)) for path in sorted(_RECORDS.glob(f"{game}/records/{outcome}-*"))
    ]
    return [Table(game, session.deal, session.strict, session.moves()) for session in sessions]


def _after(record: Table, moves: int) -> Table:
    return Table(record.game, record.deal, record.strict, record.moves[:moves])


def _session(table: Table) -> Session:
    session = Session(table.game, table.deal, table.strict)
    for move in table.moves:
        session.play(move)
    return session


def _other(game: str) -> str:
    return GAMES[(GAMES.index(game) + 1) % len(GAMES)]


def opening(record: Table) -> Script:
    """From a first power-on to the record's deal."""
    return list(presses.new_game(record.game, record.deal, record.strict))


def moves(record: Table) -> list[list[str]]:
    """The presses for each of the player's moves, from the record's deal on."""
    return presses.play(_session(_after(record, 0)), list(record.moves))


def playing(record: Table, limit: int | None = None) -> Script:
    return [press for move in moves(record)[:limit] for press in move]


def every_screen(game: str) -> Script:
    """From a table of this game: all screens of both games, a win and a loss of each included."""
    script: Script = []
    for name in (game, _other(game)):
        script += [*presses.tour(name), *presses.switch_to(_other(name))]
    for name in (game, _other(game)):
        for record in (recorded(name)[0], recorded(name, "lost")[0]):
            script += [_after(record, 0), *playing(record), "wait:3000"]
    return script


def with_coach(game: str) -> Script:
    """From any table: hints early and late in both games, and then the other screens."""
    script: Script = []
    for name in (game, _other(game)):
        win = recorded(name)[0]
        for made in (0, len(win.moves) // 2):
            script += [_after(win, made), *[*presses.HINT, "A"] * _HINTS_FOLLOWED]
        script += presses.tour(name)
    return script + _teaching(game)


def _teaching(game: str) -> Script:
    """With the warning on: a review of each game, the other's lesson, and a move and a hint."""
    script: Script = [*presses.menu("Settings"), "DOWN", "DOWN", "A", "B", "B"]
    for name in (game, _other(game)):
        script += [recorded(name, "lost")[0], "A", *["RIGHT"] * 5, "A", "A", "wait:3000"]
        script += [*presses.HINT, "B", "wait:3000"]
        script += [*presses.menu("How to play"), *["DOWN"] * (3 - 2 * GAMES.index(name)), "A", "A"]
        script += ["SELECT", "UP", "DOWN", "B", "START"]
        script += [*presses.menu("Statistics"), "DOWN", "A", "LEFT", "A", "B", "B", "B", "B"]
    return script


def reviews(game: str) -> tuple[Script, list[int]]:
    """A review of a beginner's first losses, and the index of each press that asks for one."""
    script: Script = []
    for loss in islice(part(game, "beginner").lost_games(), _REVIEWS):
        script += [Table(game, loss.deal, loss.strict, loss.moves()), "A"]
    return script, list(range(1, len(script), 2))


def pages(game: str) -> tuple[Script, dict[str, range]]:
    """From half way through a win: a script, and the indexes of the presses for each row."""
    win = recorded(game)[0]
    script = [*opening(win), _after(win, len(win.moves) // 2), "wait:3000"]
    rows = {}
    for row, buttons in (
        ("menu_open", ["START"]),
        ("menu_close", ["B"]),
        ("undo", ["B"] * _UNDOS),
        ("page", presses.tour(game)),
    ):
        rows[row] = range(len(script), len(script) + len(buttons))
        script += buttons
    return script, rows


def hint_tables(game: str) -> list[Table]:
    """At even steps through each win."""
    return [
        _after(win, len(win.moves) * step // (_HINTS_PER_WIN + 1))
        for win in recorded(game)
        for step in range(_HINTS_PER_WIN)
    ]


def hints(tables: list[Table], cold: bool) -> tuple[Script, list[int]]:
    """A hint at each table, and the index of each press that asks for one.

    If `cold`, a menu page unloads the coach before each.
    """
    unloading = [*presses.menu("Settings"), "B", "B"] if cold else []
    script: Script = []
    asking = []
    for table in tables:
        script += [table, *unloading, *presses.HINT]
        asking.append(len(script) - 1)
    return script, asking


def many_games(count: int) -> Script:
    """Switches games again and again, plays a little of each, and collects garbage after it."""
    script = opening(recorded(GAMES[0])[0])
    for number in range(count):
        game = GAMES[number % len(GAMES)]
        win = recorded(game)[number // len(GAMES) % 2]
        # One game in five is played out; the others are given up for a random deal.
        script += [_after(win, 0), *playing(win, None if number % 5 == 0 else 8), "wait:3000"]
        script += [_after(win, 0), *presses.switch_to(_other(game)), "wait:3000", COLLECT]
    return script


def long_game() -> Script:
    """Fills the save file with a game of Calculation, and leaves a long one of Hypotenuse."""
    first = recorded("calculation")[0]
    return [*opening(first), *playing(first, 50), _drawn_out(), "wait:3000"]


def _drawn_out() -> Table:
    """The wins are shorter than RESUMED_MOVES, so this moves cards to and fro along the way."""
    win = recorded("hypotenuse")[0]
    session = _session(_after(win, 0))
    for move in win.moves:
        for pair in _round_trips(session)[:2] + [(move,)]:
            for step in pair:
                session.play(step)
    return Table(win.game, win.deal, win.strict, session.moves()[:RESUMED_MOVES])


def _round_trips(session: Session) -> list[tuple[int, ...]]:
    rules = session.rules
    trips: list[tuple[int, ...]] = []
    for there in rules.legal_moves(session.position):
        away = bytearray(session.position)
        rules.play(away, there)
        for back in rules.legal_moves(away):
            home = bytearray(away)
            rules.play(home, back)
            if home == session.position:
                trips.append((there, back))
    return trips
