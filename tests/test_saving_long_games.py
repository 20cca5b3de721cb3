"""Long games of every kind at once, which outgrow a slot."""

from cases import mostly_soak
from games import CLASSICS, WINS, moves_of, session_of
from patience import GAMES
from patience.games import entry
from patience.session import HISTORY, Session
from patience_tools.presses import choose
from patience_tools.record import format_record, parse_record
from saves import books, lengthened, played, screen_text, switched_on, table

# How far into its first win each game can go round in circles. Calculation never can.
CIRCLING = {"hypotenuse": 60, "klondike": 30, "freecell": 30}


def long_game(game, extra):
    """It is given by its cards, which take more room than a number."""
    win = next(each for each in WINS + CLASSICS if each["game"] == game)
    dealt = session_of(win)
    session = Session(game, cards=dealt.cards, variant=dealt.variant)
    for move in moves_of(win)[: CIRCLING.get(game, -1)]:
        session.play(move)
    return lengthened(session, extra) if game in CIRCLING else session


def fill(machine, sessions):
    for game, progress in zip(GAMES, machine.shell.player.progress, strict=True):
        for variant in range(-1, len(entry(game).variants)):
            progress.row(variant)[:] = range(9, 0, -1)
        progress.medals[:] = b"\xe4" * 25
    for session in sessions:
        machine.begin(session)
        assert machine.shell.saver.flush()


def resumed(machine, session):
    choose(machine, "Title screen", entry(session.rules.NAME).title + " resume")
    return played(machine)


@mostly_soak(
    "last, undone, usb",
    [("klondike", False, False), ("hypotenuse", True, True), ("freecell", False, False)],
    quick=2,
)
def test_all_at_their_longest_keep_positions_figures_and_the_tables_undo(last, undone, usb):
    sessions = [long_game(game, 2400) for game in sorted(GAMES, key=last.__eq__)]
    for session in sessions * undone:  # which leaves the history to redo
        sum(iter(session.undo, False))
    with switched_on(usb=usb, boot=None) as machine:
        fill(machine, sessions)
        before = books(machine)
        machine.boot()
        assert books(machine) == before and "save" not in screen_text(machine)
        assert table(played(machine)) == table(sessions[-1])
        assert len(played(machine).history) == HISTORY
        for session in sessions:
            back = resumed(machine, session)
            assert (back.position, back.move_count) == (session.position, session.move_count)
            assert parse_record(format_record(back)).cards == session.cards
        assert machine.serial == ""


def test_a_parked_game_loses_its_oldest_undo_and_no_more_than_it_must():
    parked, own = long_game("freecell", 1000), long_game("klondike", 1000)
    with switched_on() as machine:
        fill(machine, [parked, own])
        machine.boot()
        assert table(played(machine)) == table(own)
        back = resumed(machine, parked)
    assert 200 < back.made < parked.made
    while back.undo():
        assert parked.undo() and back.position == parked.position
    assert "# Cut short" in format_record(back)


def test_games_of_usual_length_lose_nothing():
    sessions = [long_game(game, 200) for game in GAMES]
    with switched_on() as machine:
        fill(machine, sessions)
        machine.boot()
        assert [table(resumed(machine, each)) for each in sessions] == list(map(table, sessions))
