"""The fixed scripts that the benchmark plays. Each can start from anywhere."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

from patience import GAMES
from patience.games import entry
from patience.games.deals import listed
from patience.games.story import stuck
from patience.session import Session
from patience_tools import presses
from patience_tools.firmware.boardspecs import BUTTONS
from patience_tools.games import part
from patience_tools.record import read_record
from patience_tools.smallvm.machine import COLLECT, Table

Script = list[str | Table]

_RECORDS = Path(__file__).parent.parent / "games"
_HINTS_PER_WIN = 5
_REVIEWS = 5


def table_of(session: Session) -> Table:
    return Table(session.rules.NAME, session.deal, session.variant, session.moves())


def session_at(record: Table) -> Session:
    """After its moves."""
    session = Session(record.game, record.deal, variant=record.variant)
    for move in record.moves:
        session.play(move)
    return session


def recorded(game: str, outcome: str = "won") -> list[Table]:
    paths = sorted(_RECORDS.glob(f"{game}/records/{outcome}-*"))
    return [table_of(read_record(str(path))) for path in paths]


def after(record: Table, moves: int) -> Table:
    return replace(record, moves=record.moves[:moves])


def moves(record: Table) -> list[list[str]]:
    """The presses for each of the player's moves, from the record's deal on."""
    return presses.play(session_at(after(record, 0)), record.moves)


def playing(record: Table, limit: int | None = None) -> Script:
    """From its deal on."""
    return [after(record, 0), *(press for move in moves(record)[:limit] for press in move)]


def ending(record: Table) -> Script:
    """Its last move."""
    before = after(record, -1)
    return [before, *presses.play(session_at(before), record.moves[-1:])[0]]


def choosing(*steps: str) -> Script:
    """Presses the buttons, and chooses the items that have the other steps as their labels."""
    return [item for step in steps for item in ([step] if step in BUTTONS else [step, "A"])]


def every_scene(game: str) -> Script:
    """Its pages, a win, a loss and all that its coach does, with the warning of a loss on."""
    parts, win, loss = entry(game), recorded(game)[0], recorded(game, "lost")[0]
    warning = choosing("Settings", "Warn when lost", "B", "B")
    tour = choosing(*presses.tour_steps(game))
    script = [after(win, 0), *warning, *playing(win, 8), *ending(win), after(win, 0)]
    if parts.coach:
        script += [*choosing("Hint", "A"), "Watch the coach", "A:100"]
        script += [after(win, len(win.moves) // 2), *choosing("Hint", "A")]
    script += tour  # whose first pages join the hint's code at the table
    script += [loss, *choosing("Statistics", "Last ten deals", "LEFT")]
    if parts.review:
        script += [loss, "A", *["RIGHT"] * 8, "A", "A"]
        if parts.deals and listed(game, loss.deal):
            script += [loss, "Watch it won", "A:100"]
    for taught in map(entry, GAMES):  # another game's lesson has both games' rules loaded
        if taught.lessons:
            lesson = choosing("How to play", taught.title + " lessons", "A")
            script += [after(win, 0), *lesson, "SELECT", "UP", "DOWN", "B"]
    if parts.lessons:
        whole = choosing("How to play", parts.title + " lessons", "A whole deal")
        script += [after(win, 0), *whole, *["A", "A", "SELECT"] * 4, *choosing("Yes, leave")]
    return [*script, after(win, 0), *warning, after(win, len(win.moves) // 2)]


def all_games() -> Script:
    return [item for game in GAMES for item in every_scene(game)]


def reviews(game: str) -> list[Script]:
    """Of a beginner's first losses."""
    losses = part(game, "beginner").lost_games() if entry(game).review else ()
    # The last press, past what was stuck, starts the search.
    return [
        [table_of(loss), *["A"] * (1 + len(stuck(entry(game), loss.start(), loss.moves(), 1)))]
        for loss in islice(losses, _REVIEWS)
    ]


def hints(game: str) -> list[Script]:
    """At even steps through each win."""
    return [
        [after(win, len(win.moves) * step // (_HINTS_PER_WIN + 1)), *choosing("Hint")]
        for win in (recorded(game) if entry(game).coach else ())
        for step in range(_HINTS_PER_WIN)
    ]


def rounds(count: int) -> Script:
    """Each plays a little of every game, deals it anew, and ends by collecting garbage."""
    script: Script = []
    for number in range(count):
        for game in GAMES:
            win = recorded(game)[number % 2]
            script += playing(win, None if number % 5 == 0 else 8)
            script += [after(win, 0), *choosing("New game", "Start")]
        script.append(COLLECT)
    return script
