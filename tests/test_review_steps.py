"""Every sentence of a review is true of its position, and marks the cards that it names."""

import re
from functools import cache
from itertools import islice

import pytest

import screen
from games import after
from patience import GAMES
from patience.games import entry
from patience.games.story import lesson, stuck
from patience.rules import PLAYING, WON
from patience.rules.cards import FACE_DOWN, card_name, suit
from patience.rules.piles import pile
from patience.ui.note import wrapped
from patience_tools.coaching import finished
from patience_tools.games import part
from patience_tools.presses import choose
from saves import played, switched_on, tap

NAME = re.compile(r"(?:10|[2-9AJQK])[{|}~]")
SUITS = ["Clubs", "Spades", "Hearts", "Diamonds"]
each_game = pytest.mark.parametrize("game", GAMES)


@cache
def reviews(game, count):
    losses = islice(part(game, "beginner").lost_games(), count)
    return [(loss, finished(entry(game).review(loss.start(), loss.moves()))) for loss in losses]


def with_a_mistake(game):
    return next(pair for pair in reviews(game, 6) if pair[1].mistakes)


def marked_cards(game, position, text, marks):
    cards = [pile(position, number)[depth] for number, depth in marks]
    assert len(cards) <= 3 and max(cards, default=0) < FACE_DOWN
    assert set(NAME.findall(text)) == set(map(card_name, cards)), text
    assert text.endswith(".") and ". " not in text
    assert len(wrapped(text, 18 if game == "calculation" else 26)) <= 5
    return cards


def lies_on(position, rules, upper, lower):
    columns = (pile(position, n) for n in range(rules.PILES))
    return any(bytes((lower, upper)) in column for column in columns)


def check_stuck(game, loss, text, marks):
    rules, end = loss.rules, loss.position
    cards = marked_cards(game, end, text, marks)
    if found := re.fullmatch(r"Stuck: (.*) wanted the \S+ next.", text):
        home = rules.home(end, cards[0])
        assert home and found[1] in (SUITS[suit(cards[0])], f"the {home - 3}s ladder")
    elif found := re.fullmatch(r"But the \S+ lay under the \S+( and more)?\.", text):
        (column, depth), cover = marks
        assert cover == (column, depth + 1)
        assert bool(found[1]) == (len(pile(end, column)) > depth + 2)
    elif found := re.fullmatch(r"Move (\d+) (put|dealt) the \S+ on the \S+\.", text):
        number = int(found[1])
        flights = rules.flights(after(loss, number - 1).position, loss.moves()[number - 1])
        then = after(loss, number).position
        assert cards[::-1] in [list(pile(then, to)[-n - 1 :][:2]) for _, to, n in flights]
        assert (found[2] == "dealt") == (len(flights) > 1)
    elif text.endswith("from the start."):
        assert all(lies_on(after(loss, n).position, rules, *cards) for n in (0, loss.made // 2))
    else:
        found = re.fullmatch(r"Stuck: the \S+ could not leave its (\d) hidden cards?\.", text)
        ((column, depth),) = marks
        assert depth == int(found[1]) and min(pile(end, column)[:depth]) >= FACE_DOWN
        for move in rules.legal_moves(end):
            source, _, count = rules.flights(end, move)[0]
            assert (source, count) != (column, len(pile(end, column)) - depth)


def check_instead(loss, review, before, text, cards, better):
    rules = loss.rules
    source, target, count = rules.flights(before, better)[0]
    if not cards:
        assert source == rules.STOCK and re.match("Instead, (draw|deal|turn over)", text)
        return
    assert cards[0] == pile(before, source)[-count]
    said = re.match(r"Instead, (?:put|send) the \S+ (on the|on an empty pile|in a cell|up)", text)
    assert {
        "on the": lambda: target < rules.PILES and cards[1] == pile(before, target)[-1],
        "on an empty pile": lambda: target < rules.PILES and not pile(before, target),
        "in a cell": lambda: rules.PILES <= target < rules.FOUNDATIONS[0],
        "up": lambda: target in rules.FOUNDATIONS,
    }[said[1]]()
    if ladder := re.search(r"up the (\d)s ladder", text):
        assert target == rules.FOUNDATIONS[int(ladder[1]) - 1]
    assert review.win or "can be won" not in text


@pytest.mark.parametrize("count", [6, pytest.param(30, marks=pytest.mark.soak)])
@each_game
def test_every_step_is_true_and_marks_the_cards_that_it_names(game, count):
    told = 0
    for loss, review in reviews(game, count):
        points = stuck(entry(game), loss.start(), loss.moves(), 1)
        assert len(points) <= 3
        for text, marks, made, _ in points:
            assert made == loss.made
            check_stuck(game, loss, text, marks)
        for mistake in review.mistakes:
            before = after(loss, mistake.number - 1).position
            fault, cure = lesson(entry(game), before, mistake, 1, bool(review.win))
            assert fault[0].startswith(f"Move {mistake.number}: ")
            marked_cards(game, before, *fault[:2])
            cards = marked_cards(game, before, *cure[:2])
            check_instead(loss, review, before, cure[0], cards, mistake.better)
            told += 1
        if review.win:
            session = after(loss, review.mistakes[0].number - 1)
            for move in review.win:
                session.play(move)
            assert session.status() == WON
    assert told


@pytest.mark.parametrize("board", ["pybadge", "pimoroni_picosystem"])
@each_game
def test_no_words_hide_a_marked_card(game, board):
    for loss, _ in reviews(game, 6)[:3]:
        with switched_on(after(loss, None), board=board) as machine:
            tap(machine, "A")
            while type(scene := machine.shell.scene).__name__ == "Reviewing":
                *frames, note = (one for one in scene.stage.overlay if not_text(one, scene))
                for frame in frames:
                    across = note.x - frame.tile_width + 4 < frame.x + 2 < note.x + note.width
                    down = note.y - frame.tile_height + 3 < frame.y + 1 < note.y + note.height
                    assert not (across and down), screen.text(machine)
                if "more" not in screen.footer(machine):
                    break
                tap(machine, "A")


def not_text(layer, scene):
    return getattr(layer, "bitmap", None) is not scene.stage.text.font.bitmap


@pytest.mark.parametrize("game", ["calculation", "klondike", "freecell"])
def test_after_trying_it_the_hints_follow_the_win_also_after_a_slip(game):
    loss, review = with_a_mistake(game)
    with switched_on(after(loss, None)) as machine:
        machine.app.host.animates = False
        while "try it" not in screen.footer(machine):
            tap(machine, "A")
        tap(machine, "A", "A", "B")
        assert played(machine).made == review.mistakes[0].number - 1
        for _ in review.win:
            if played(machine).status() == PLAYING:
                choose(machine, "Hint")
                assert "Follows the win" in screen.text(machine)
                tap(machine, "A")
        assert played(machine).status() == WON
