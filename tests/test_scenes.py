"""The way between scenes: what changes one, what does not, and where B leads back to."""

import pytest

import screen
from games import after, records
from patience.session import Session
from patience_tools.coaching import hint, new_coach
from patience_tools.presses import choose, chosen, labels, point_at
from saves import (
    DAMAGED,
    at_table,
    calculation,
    flipped,
    newest_at,
    scene,
    set_setting,
    switched_on,
    tap,
)

PAGES = ["New game", "How to play", "Statistics", "Settings"]


def scenes_entered(machine):
    """A list that gains the name of each scene that is asked for from now on."""
    names, go = [], machine.shell.go

    def noted(*where):
        names.append(where[0])
        go(*where)

    machine.shell.go = noted
    return names


def until_thinking(machine, made):
    """Until the watched coach thinks, with at least that many moves made."""
    for _ in range(10_000):
        if scene(machine) == "think" and machine.session.made >= made:
            return machine.session.made
        machine.step()
    pytest.fail("the coach never thought")


def interrupt(machine, name):
    """The press is read while the coach still thinks."""
    machine.hold(name)
    while machine.circuit.waiting() == 0:
        assert scene(machine) == "think"
        machine.clock.advance(1)
    machine.release(name, after=25)
    machine.step()


@pytest.mark.parametrize(
    ("opening", "pages"),
    [([], [*PAGES, "Controls"]), (["Title screen"], [*PAGES, "Challenges"])],
    ids=["the game's menu", "the title"],
)
def test_b_from_a_page_returns_to_the_menu_on_the_same_item(opening, pages):
    with switched_on(calculation()) as machine:
        choose(machine, "A", *opening)
        for page in pages:
            point_at(machine, labels(machine)[-1] if opening else "Title screen")  # to scroll it
            point_at(machine, page)
            before = machine.pixels()
            tap(machine, "A")
            assert scene(machine) == "pages"
            tap(machine, "B")
            assert chosen(machine) == page and machine.pixels() == before
        tap(machine, "B", "B")
        assert at_table(machine) and machine.session.made == 1


def test_a_hint_along_the_coachs_line_changes_no_scene():
    for made in range(20, 60):
        session = after(records("hypotenuse")[0], made)
        if len(line := list(hint(new_coach("hypotenuse"), session).then)) > 1:
            break
    assert line
    with switched_on(session) as machine:
        set_setting(machine, "automatic", 0)
        entered = scenes_entered(machine)
        choose(machine, "Hint", "A")
        for move, reason, *_ in line:
            choose(machine, "Hint")
            assert " ".join(screen.lines(machine)[:-1]) == reason.replace("O", "0")
            tap(machine, "A")
            assert machine.session.moves()[-1] == move
        assert entered == ["think", "table"]


def test_a_forced_moves_hint_changes_no_scene():
    session = Session("calculation", 1)
    while len(moves := session.rules.legal_moves(session.position)) > 1:
        session.play(moves[0])
    with switched_on(session) as machine:
        entered = scenes_entered(machine)
        choose(machine, "Hint")
        assert screen.lines(machine)[0] == "The only move"
        tap(machine, "A")
        assert machine.session.moves()[-1] == moves[0] and entered == []


@pytest.fixture
def watching():
    with switched_on(calculation()) as machine:
        point_at(machine, "Watch the coach")
        machine.press("A")
        yield machine


@pytest.mark.parametrize("name", ["A", "RIGHT"])
def test_watching_is_paused_while_the_coach_thinks(watching, name):
    made = until_thinking(watching, 1)
    interrupt(watching, name)
    watching.settle()
    watching.wait(3000)
    assert (watching.session.made, screen.footer(watching)) == (made, "A play > step B stop")
    tap(watching, "RIGHT")
    assert watching.session.made == made + 1


@pytest.mark.parametrize("name", ["B", "START", "SELECT"])
def test_watching_is_stopped_while_the_coach_thinks_and_the_press_does_no_more(watching, name):
    made = until_thinking(watching, 1)
    interrupt(watching, name)
    watching.wait(1)
    assert at_table(watching)
    watching.wait(3000)
    tap(watching, "B")
    assert (watching.session.made, screen.footer(watching)) == (made, "B again takes back a move")


def test_a_watched_moves_reason_stays_up_while_the_coach_thinks(watching):
    until_thinking(watching, 1)
    *note, footer = screen.lines(watching)
    assert footer.startswith("Thinking")
    assert " ".join(note) == hint(new_coach("calculation"), calculation()).reason


def test_the_notices_of_a_start_come_one_after_another_and_then_the_table():
    with switched_on(calculation()) as machine:
        tap(machine, "A", "A")
        machine.power_off()
        machine.flash.save = flipped(machine.flash.save, newest_at(machine.flash.save) + 50)
        machine.hold("SELECT")
        machine.boot()
        machine.release("SELECT")
        assert DAMAGED in screen.text(machine) and not screen.columns(machine)
        choose(machine, "OK", "Leave it so")
        assert at_table(machine) and machine.session.made == 1 and screen.columns(machine)
