"""What a table shows and says, and how it takes presses."""

from collections import Counter

import pytest

import screen
from games import WINS, hypotenuse_position, session_of
from patience.games.calculation.tiles import DONE
from patience.rules.cards import FACE_DOWN
from patience.rules.piles import height, pile
from patience.session import Session
from patience_tools import presses
from patience_tools.notation import card_text, parse_card
from patience_tools.presses import choose
from saves import (
    at_table,
    calculation,
    cursor,
    played,
    set_setting,
    switched_on,
    tap,
)


def made_up(*piles, stock="2C", **options):
    session = Session("hypotenuse", 1)
    session.position = hypotenuse_position(piles, stock, **options)
    return session


def tops(machine):
    position = played(machine).position
    return [" ".join(map(card_text, pile(position, n)[-1:])) for n in range(3)]


@pytest.mark.parametrize("board", ["pybadge", "pimoroni_picosystem"])
def test_every_card_of_a_pile_of_87_can_be_read(board):
    cards = (screen.DECK[::-1] * 2)[:87]
    session = made_up("ac " * 9 + " ".join(map(card_text, cards)))
    with switched_on(session, draw=True, board=board) as machine:
        assert screen.columns(machine)[0][-5:] == cards[-5:]
        tap(machine, "DOWN")
        assert sum(screen.columns(machine).values(), []) == cards


def test_every_card_of_a_waste_pile_of_48_can_be_read():
    with switched_on(calculation()) as machine:
        machine.press(*["A"] * 47)
        machine.settle()
        cards = list(pile(played(machine).position, 0))
        assert list(screen.columns(machine).values()) == [cards[-1:]]
        tap(machine, "DOWN")
        assert sum(screen.columns(machine).values(), []) == cards


def test_a_long_run_folds_before_older_cards_are_hidden_and_no_more_than_it_must():
    old, run = "2C 9D 4H", "KS QH JS TH 9S 8H 7S 6H 5S 4D 3S"
    with switched_on(made_up(f"ac {old} {run}", "9C", "TD"), draw=True) as machine:
        assert screen.columns(machine)[0] == list(
            map(parse_card, f"{old} KS 8H 7S 6H 5S 4D 3S".split())
        )
        tap(machine, "A", "LEFT", "A")
        assert pile(played(machine).position, 2)[1] == parse_card("9S")


def rungs(machine):
    """Each ladder's ranks, with the colour of the ink or of a lit ground."""
    tiles = screen.sheet("small", "rungs")

    def shape(image):
        pixels = list(image.get_flattened_data())
        return tuple(value != pixels[-1] for value in pixels)

    ranks = {shape(tiles[DONE + rank]): rank for rank in range(1, 14)}
    picture = screen.picture(machine)

    def read(x, y):
        cell = picture.crop((x, y, x + 8, y + 9))
        red, _, blue = max((colour for _, colour in cell.getcolors()), key=sum)
        ink = "dim" if red < 50 else "blue" if red < 150 else "gold" if blue < 150 else "white"
        return ranks[shape(cell)], ink + " lit" * (sum(cell.getpixel((7, 8))) > 300)

    return [[read(114 + 12 * ladder, 1 + 9 * rung) for rung in range(13)] for ladder in range(4)]


@pytest.mark.parametrize("moves", [0, 22, 40])
def test_the_ladders_show_which_ranks_are_wanted_in_the_piles_or_to_come(moves):
    session = session_of(WINS[0], moves)
    position = session.position
    turned = pile(position, 8)[-1] & 15
    held = Counter(card & 15 for place in range(4) for card in pile(position, place))
    with switched_on(session_of(WINS[0], moves + 5)) as machine:
        tap(machine, *"BBBBB")
        ladders = rungs(machine)
    white = Counter(rank for ladder in ladders for rank, ink in ladder if ink == "white")
    lit = Counter(rank for ladder in ladders for rank, ink in ladder if ink == "white lit")
    for rank in set(range(1, 14)) - {turned}:
        assert held[rank] - lit[rank] <= white[rank] <= held[rank]
    for step, ladder in enumerate(ladders, 1):
        done = height(position, 3 + step)
        assert [rank for rank, _ in ladder] == [(step * n - 1) % 13 + 1 for n in range(1, 14)]
        for rung, (rank, ink) in enumerate(ladder):
            assert (ink == "dim", "lit" in ink) == (rung < done, rung == done)
            assert ("gold" in ink) == (rank == turned and rung >= done)


def test_a_hint_leaves_the_gold_rungs_and_the_kings_in_view():
    with switched_on(calculation()) as machine:
        before = screen.picture(machine).crop((112, 0, 160, 119))
        choose(machine, "Hint")
        after = screen.picture(machine).crop((112, 0, 160, 119))
    pairs = zip(before.get_flattened_data(), after.get_flattened_data(), strict=True)
    dark, bright = sorted({new for old, new in pairs if new != old})
    assert sum(dark) < 100 and sum(bright) > 500  # so that a mark shows in greyscale too


def test_down_counts_the_ranks_that_are_still_to_come():
    with switched_on(calculation()) as machine:
        tap(machine, "DOWN")
        assert "3 3 3 3 4 4 4 4 4 4 3 4 4" in screen.lines(machine)


def test_what_can_go_up_is_marked_and_the_footer_offers_only_what_works():
    def tabs():
        picture = screen.picture(machine)
        return [picture.getpixel((16 * n + 2, 24)) == (16, 170, 74) for n in range(3)]

    with switched_on(made_up("2H", "AH", "9C")) as machine:
        set_setting(machine, "automatic", 0)
        assert (tabs(), screen.footer(machine)) == ([False, True, False], "A lift _ look")
        tap(machine, "RIGHT")
        assert screen.footer(machine) == "A lift _ look ^up"
        tap(machine, "UP")
        assert tabs() == [True, False, False]
        tap(machine, "LEFT", "UP")
        assert screen.footer(machine) == "B undo A lift SEL deal"


@pytest.mark.parametrize(("strict", "keys"), [(True, "_ look SEL up"), (False, "A place SEL up")])
def test_the_footer_offers_a_place_only_if_the_rules_allow_it(strict, keys):
    first = [parse_card(text) for text in "AC 2C 3C 4C 4D".split()]
    cards = bytes(first + [card for card in screen.DECK if card not in first])
    with switched_on(Session("calculation", strict=strict, cards=cards)) as machine:
        assert screen.footer(machine) == keys


def test_a_a_sends_an_ace_up_and_not_onto_a_two():
    with switched_on(made_up("AH", "2S")) as machine:
        tap(machine, "A", "A")
        assert tops(machine) == ["", "2S", ""]


@pytest.mark.parametrize(
    ("session", "keys", "reason"),
    [
        (calculation(), ["SELECT"], "No ladder wants J next"),
        (calculation(), ["UP"], "That pile is empty"),
        (calculation(), ["B"], "Nothing to undo"),
        (made_up("9C", "4D"), ["A"], "It has nowhere to go"),
        (made_up("9C", "4D"), ["UP"], "No foundation takes it yet"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(session, keys, reason):
    with switched_on(session, draw=True) as machine:
        before = screen.footer(machine)
        tap(machine, *keys)
        assert screen.footer(machine) == reason
        assert played(machine).position == session.position
        machine.wait(3100)
        assert screen.footer(machine) == before


def test_a_refused_deal_points_to_the_move_that_is_left():
    with switched_on(made_up("KC", "kd 4D", "5S"), draw=True) as machine:
        tap(machine, "SELECT")
        assert screen.footer(machine) == "No deal: a move is left"
        tap(machine, "A")
        assert tops(machine) == ["KC", "KD", "4D"]


def test_a_b_too_many_after_a_cancel_only_warns():
    with switched_on(made_up("4D", "5S", "6H"), draw=True) as machine:
        tap(machine, "A", "A", "A", "B", "B")
        assert (played(machine).made, screen.footer(machine)) == (
            1,
            "B again takes back a move",
        )
        tap(machine, "B")
        assert played(machine).made == 0


@pytest.mark.parametrize(("automatic", "after"), [(1, ["", "4D", ""]), (0, ["AH", "4D", "AS"])])
def test_safe_cards_go_up_after_a_move_and_one_undo_takes_all_back(automatic, after):
    session = made_up("ah 4D", "5S", "AS")
    with switched_on(session) as machine:
        set_setting(machine, "automatic", automatic)
        assert tops(machine) == ["4D", "5S", "AS"]
        tap(machine, "A", "A")
        assert tops(machine) == after
        tap(machine, "B")
        assert played(machine).position == session.position


def test_where_two_ladders_want_a_card_the_player_chooses():
    first = [parse_card(text) for text in "AC 2C 3C 4C 4D 6C".split()]
    cards = bytes(first + [card for card in screen.DECK if card not in first])
    for keys, ladder in ([["A"], 5], [["RIGHT", "A"], 6]):
        with switched_on(Session("calculation", cards=cards), draw=True) as machine:
            tap(machine, "SELECT", "SELECT")
            assert "which?" in screen.footer(machine)
            tap(machine, *keys)
            assert pile(played(machine).position, ladder)[-1] == parse_card("6C")


def test_a_card_travels_and_a_press_meanwhile_is_not_lost():
    with switched_on(calculation(), draw=True) as machine:
        machine.press("RIGHT", "RIGHT", "RIGHT", "A")
        frames = set()
        while machine.shell.scene.task:
            frames.add(machine.pixels())
            machine.wait(10)
        assert len(frames) >= 4
        machine.press("A")
        assert machine.shell.scene.task
        tap(machine, "A")
        assert height(played(machine).position, 3) == 3


def test_a_hurried_a_ends_the_celebration_and_the_next_deals_anew():
    win = WINS[0]
    with switched_on(session_of(win, -3), draw=True) as machine:
        machine.press(*presses.FINISH)
        while at_table(machine):
            machine.wait(100)
        frames = set()
        for _ in range(5):
            machine.wait(200)
            frames.add(machine.pixels())
        assert len(frames) == 5
        machine.press("A")
        assert f"Deal {win['deal']}" in screen.lines(machine)
        machine.press("A")
        assert played(machine).made == 0
        assert not machine.shell.scene.task


def test_a_held_arrow_repeats_and_a_held_a_does_not():
    with switched_on(Session("hypotenuse", 1)) as machine:
        machine.hold("RIGHT")
        machine.wait(400 + 3 * 120 + 60)
        machine.release("RIGHT")
        machine.wait(500)
        assert cursor(machine) == 5
        machine.begin(calculation())
        machine.hold("A")
        machine.wait(2000)
        assert played(machine).made == 1


def test_each_press_counts_once_however_slow_the_frame():
    with switched_on(calculation()) as machine:
        for n, name in enumerate(["A", "RIGHT"] * 3):
            machine.hold(name, after=1 + 200 * n)
            machine.release(name, after=100 + 200 * n)
        machine.clock.advance(3000)
        machine.wait(2000)
        assert [height(played(machine).position, n) for n in range(4)] == [1, 1, 1, 0]
        assert cursor(machine) == 3


def test_only_what_changed_is_redrawn():
    with switched_on(Session("hypotenuse", 1), draw=True) as machine:

        def pixels(*keys):
            before = machine.repainted
            tap(machine, *keys)
            machine.wait(2000)
            return machine.repainted - before

        assert pixels() == 0
        assert 0 < pixels("RIGHT") <= 950
        pixels("START")
        assert 0 < pixels("DOWN") <= 4 * 101 * 9


def test_face_down_cards_leave_no_trace_on_the_screen():
    session = Session("hypotenuse", 1)
    other = Session("hypotenuse", 1)
    for at in range(other.position[0], len(other.position)):
        if other.position[at] > FACE_DOWN:
            other.position[at] = FACE_DOWN | 1
    with switched_on(session, draw=True) as one, switched_on(other, draw=True) as two:
        for keys in (["RIGHT"], ["DOWN"], ["B", "SELECT"]):
            tap(one, *keys)
            tap(two, *keys)
            assert one.pixels() == two.pixels()


def test_the_last_sideways_move_of_hypotenuse_is_pointed_out():
    session = Session("hypotenuse", 1)
    session.position[:] = hypotenuse_position(
        ["kc QC JD", "QS"], up=(13, 11, 13, 10, 13, 13, 13, 9)
    )
    with switched_on(session) as machine:
        assert screen.footer(machine) == "SEL shows a move"
        tap(machine, "SELECT", "A")
        assert played(machine).moves()[0] == 1
