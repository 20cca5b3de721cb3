"""The menus, statistics, settings and power saving, by buttons."""

import pytest

import screen
from games import WINS, moves_of, session_of
from patience import GAMES
from patience.games.deals import EASY, HARD, count, deal_at
from patience.rules import WON
from patience.session import Session
from patience_tools import presses
from patience_tools.paths import DEVICE_PACKAGE
from patience_tools.simulator import Machine
from saves import (
    at_table,
    calculation,
    played,
    progress,
    set_setting,
    statistics,
    switched_on,
    tap,
)

WIN = next(win for win in WINS if win["game"] == "calculation")
PLAN = sum(presses.play(session_of(WIN), moves_of(WIN)), [])
MOVES = len(moves_of(WIN))


def win_a_game(machine):
    machine.begin(session_of(WIN))
    machine.press(*PLAN)
    machine.settle()
    assert played(machine).status() == WON


def test_a_chosen_deal_and_rules_are_dealt_and_the_first_game_offers_a_lesson():
    with switched_on(draw=True) as machine:
        tap(machine, *presses.new_game("hypotenuse", 900_217, strict=False)[:-1])
        assert "Play the lesson" in screen.text(machine)
        tap(machine, "B", "START")
        assert screen.lines(machine)[:3] == ["Deal 900217 free", "Moves 0 0:00", "Hint"]
        assert played(machine).position == Session("hypotenuse", 900_217, False).position
        tap(machine, "B", *presses.menu("New game"), "A")
        assert at_table(machine)


def test_deal_zero_is_refused():
    with switched_on(draw=True) as machine:
        tap(machine, "A", "UP", "A", "DOWN", "A")
        assert screen.footer(machine) == "Deals start at 1"
        assert played(machine) is None


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("key", "grade"), [("RIGHT", EASY), ("LEFT", HARD)])
def test_graded_deals_come_from_their_list(game, key, grade):
    with switched_on(Session(game, 1)) as machine:
        set_setting(machine, "taught", 3)
        tap(machine, *presses.menu("New game"), "DOWN", "DOWN", key, "B", "B")
        deals = set()
        for _ in range(6):
            tap(machine, *presses.menu("New game"), "A")
            deals.add(played(machine).deal)
        assert len(deals) > 3
        assert deals <= {deal_at(game, grade, n) for n in range(count(game, grade))}


def test_a_game_counts_from_its_first_move_and_giving_up_asks_and_is_a_loss():
    with switched_on(draw=True) as machine:
        set_setting(machine, "taught", 3)
        win_a_game(machine)
        seconds = progress(machine, 0).seconds
        won = {"won": 1, "won_with_help": 0, "best_streak": 1, "fewest_moves": MOVES}
        won["best_seconds"] = seconds
        machine.begin(calculation())
        assert statistics(machine, 0) == won | {"played": 1, "streak": 1}
        tap(machine, "A", "B", "A", *presses.menu("Restart"), "DOWN", "A", "A")
        assert statistics(machine, 0) == won | {"played": 2, "streak": 1}
        tap(machine, *presses.menu("New game"), "A")
        assert "will count as a loss" in screen.text(machine)
        tap(machine, "A")
        assert played(machine).made == 1
        tap(machine, "A", "DOWN", "A")
        assert statistics(machine, 0) == won | {"played": 2, "streak": 0}
        tap(machine, *presses.menu("Statistics"))
        assert screen.lines(machine)[:2] == ["Played 2", "Won 1 (50%)"]
        tap(machine, "UP", "A", "A")
        assert statistics(machine, 0)["played"] == 2
        tap(machine, "A", "DOWN", "A")
        assert not any(statistics(machine, 0).values())


@pytest.mark.parametrize("other_game_first", [False, True])
@pytest.mark.parametrize(
    "back",
    [["B"], [*presses.menu("Restart"), "DOWN", "A", "SELECT", "A"]],
    ids=["undo", "restart"],
)
def test_a_game_played_on_after_its_win_is_offered_and_not_replaced_unasked(back, other_game_first):
    with switched_on() as machine:
        win_a_game(machine)
        tap(machine, *back)
        machine.wait(4000)
        table = screen.columns(machine)
        if other_game_first:
            tap(machine, *presses.switch_to("hypotenuse"))
            machine.boot()
        tap(machine, *presses.menu("Title screen"))
        assert "Calculation resume" in screen.lines(machine)
        tap(machine, "DOWN", "DOWN", "A", *["DOWN", "RIGHT", "UP"] * other_game_first, "A")
        assert "will be replaced" in screen.text(machine)
        tap(machine, "B", "B", "UP", "UP", "A")
        assert screen.columns(machine) == table


@pytest.mark.parametrize("other_game_first", [False, True])
def test_a_won_game_is_not_offered(other_game_first):
    with switched_on() as machine:
        win_a_game(machine)
        if other_game_first:
            machine.begin(Session("hypotenuse", 1))
        tap(machine, "START", "UP", "A")
        assert "Calculation" in screen.lines(machine)


def test_a_game_from_a_record_sets_no_record():
    with switched_on(session_of(WIN, -1)) as machine:
        tap(machine, "SELECT")
        assert "from a record" in screen.text(machine) and "Best" not in screen.text(machine)
        tap(machine, *presses.menu("Statistics"))
        assert {"Streak 0, best 0", "Best -, - moves"} < set(screen.lines(machine))


def test_time_counts_only_while_playing():
    with switched_on(calculation()) as machine:
        book = progress(machine, 0)
        machine.wait(5000)
        assert book.seconds == 0
        machine.press("A")
        machine.wait(10_000)
        machine.press("START")
        machine.wait(30_000)
        assert book.seconds == 10
        machine.press("B")
        machine.wait(600_000)
        assert 69 <= book.seconds <= 70


def test_the_screen_dims_then_sleeps_and_the_waking_press_makes_no_move():
    with switched_on(calculation()) as machine:
        bright = machine.backlight
        machine.wait(61_000)
        assert 0 < machine.backlight < bright
        machine.wait(121_000)
        assert machine.backlight == 0
        tap(machine, "A")
        assert (machine.backlight, played(machine).made) == (bright, 0)
        tap(machine, "A")
        assert played(machine).made == 1


def test_settings_take_effect():
    with switched_on(calculation(), draw=True) as machine:
        tap(machine, "A", "UP")
        assert any(machine.tones) and any(machine.lights)
        before, bright = machine.pixels(), machine.backlight
        tap(machine, *presses.menu("Settings"), *["A", "DOWN"] * 6, "LEFT")
        assert screen.lines(machine)[:6] == [
            "New games <free>",
            "Automatic moves <off>",
            "Warn when lost <on>",
            "Sound <off>",
            "Lights <off>",
            "Deck colours <four>",
        ]
        tap(machine, "B", "B")
        machine.wait(4000)
        assert machine.backlight < bright
        assert machine.pixels() != before
        machine.tones.clear()
        machine.lights.clear()
        tap(machine, "A", "UP")
        assert not any(machine.tones) and not any(machine.lights)


def test_sound_and_lights_end_by_themselves():
    with switched_on() as machine:
        win_a_game(machine)
        machine.wait(2000)
        assert len(set(machine.tones)) > 4
        assert machine.tones[-1] == machine.lights[-1] == 0


def test_the_battery_mark_follows_the_charge():
    with switched_on(calculation(), draw=True) as machine:
        marks = set()
        for volts in (4.2, 3.75, 3.3):
            machine.battery_volts = volts
            machine.wait(31_000)
            marks.add(machine.pixels())
        assert len(marks) == 3


def test_the_title_resumes_either_game():
    with switched_on(calculation(), draw=True) as machine:
        tap(machine, "A")
        machine.begin(Session("hypotenuse", 5, strict=False))
        tap(machine, "SELECT", *presses.menu("Title screen"))
        assert screen.lines(machine)[:2] == ["Calculation resume", "Hypotenuse resume"]
        tap(machine, "A")
        assert (played(machine).deal, played(machine).made) == (1, 1)
        tap(machine, *presses.menu("Title screen"), "DOWN", "A")
        assert played(machine).deal == 5
        tap(machine, *presses.menu("Title screen"), "B")
        assert played(machine).deal == 5 and at_table(machine)


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_pages_show_every_word_and_some_cards(game):
    source = (DEVICE_PACKAGE / f"games/{game}/data/rules.txt").read_text().removesuffix("END\n")
    pages = [page.splitlines()[1:] for page in source.split("= ")[1:]]
    with switched_on(Session(game, 1), draw=True) as machine:
        tap(machine, *presses.menu("How to play"))
        pictures = 0
        for page in pages:
            tap(machine, "A")
            words = " ".join(line for line in page if not line.startswith("|"))
            expected = words.replace("[", "").replace("]", "").replace("O", "0").split()
            assert " ".join(screen.lines(machine)[:-1]).split() == expected
            pictures += bool(screen.columns(machine))
        assert pictures >= 4


@pytest.mark.parametrize("board", ["pybadge", "pimoroni_picosystem"])
def test_no_text_is_cut_off(board):
    with Machine(board, draw=False) as machine:
        footer = machine.module("drawing.text")
        widths, tiles = {}, footer.Text.tiles

        def measured(self, text):
            footer.COLUMNS = 99
            widths[text] = len(tiles(self, text.rstrip()))
            footer.COLUMNS = 26
            return tiles(self, text)

        footer.Text.tiles = measured
        machine.boot()
        for game in GAMES:
            machine.begin(Session(game, 999_999))
            tap(machine, *presses.tour(game), *["A", "UP", "SELECT", "RIGHT"] * 12)
        win_a_game(machine)
        assert machine.serial == ""
        assert len(widths) > 150
        assert [text for text in widths if widths[text] > 26] == []
