"""What Klondike and FreeCell add: counts, variants, dead games, and their tables."""

import json
import random

import pytest

import screen
from cases import crossed, mostly_soak
from games import CLASSICS, label, moves_of, records, session_of
from patience import GAMES
from patience.games import entry
from patience.rules import LOST, PLAYING, WON, source_of, target_of
from patience.rules.cards import FACE_DOWN
from patience.rules.piles import height, pack, pile, top
from patience.session import Session
from patience.tableau.rules import UP
from patience_tools import presses
from patience_tools.notation import parse_card, parse_move
from patience_tools.presses import choose
from patience_tools.record import format_record, parse_record
from saves import played, presses_for, switched_on, tap

KINDS = [("klondike", "draw1"), ("klondike", "draw3"), ("freecell", "standard")]
SIZES = ["pybadge", "pimoroni_picosystem"]
WON_CLASSICS = [game for game in CLASSICS if game["won"]]


def cards(text):
    """Lower case is face down."""
    return [parse_card(word) | FACE_DOWN * word.islower() for word in text.split()]


def made_up(game, piles, variant=0):
    """`piles` has the text of those that are not empty, by their numbers."""
    count = entry(game).rules().FOUNDATIONS[-1] + 1
    return pack([cards(piles.get(number, "")) for number in range(count)], variant)


def shorter_run():
    """A game of FreeCell in which a move with a count is legal, and that move's text."""
    for game in CLASSICS:
        for position in game["positions"]:
            for text in position["legal"]:
                if ":" in text:
                    return session_of(game, position["after"]), text
    raise LookupError


# Records and commands


def test_a_count_takes_that_many_cards_and_is_written_saved_and_undone():
    session, text = shorter_run()
    move, before = parse_move("freecell", text), bytes(session.position)
    with switched_on(session) as machine:
        choose(machine, "Settings", "Automatic moves <off>", "B", "B")
        tap(machine, *presses_for(machine, move))
        machine.boot()
        assert height(played(machine).position, int(text[4]) - 1) == int(text[6:])
        record = format_record(played(machine))
        assert record.split()[-1] == text
        assert parse_record(record).position == played(machine).position
        tap(machine, "B")
        assert played(machine).position == before


@pytest.mark.parametrize(
    ("record", "words"),
    [
        ("klondike\nrules strict", "line 2: 'strict': must be draw1 or draw3"),
        ("freecell\nrules draw1", "line 2: 'draw1': must be standard"),
        ("hypotenuse\nrules draw3", "must be strict or free"),
        ("klondike\nmoves t1-t2", "move 1 is illegal. No card fits on that pile"),
        ("klondike\nmoves t6-f t1-f", "move 2 is illegal. No foundation takes it yet"),
        ("klondike\nmoves fh-t1", "That pile is empty"),
        ("klondike\nmoves t1-c", "not a move of klondike"),
        ("klondike\nmoves t8-f", "not a move of klondike"),
        ("freecell\nmoves d", "not a move of freecell"),
        ("freecell\nmoves fh-t1", "not a move of freecell"),
        ("freecell\nmoves c1-t1", "That pile is empty"),
        ("freecell\nmoves t1-c t1-c t1-c t1-c t1-c", "move 5 is illegal. Every cell is full"),
        ("freecell\nmoves t1-t2:0", "not a move of freecell"),
        ("freecell\nmoves t1-t2:14", "not a move of freecell"),
        ("freecell\nmoves t1-t2:", "not a move of freecell"),
        ("freecell\nmoves t1-c:2", "not a move of freecell"),
    ],
)
def test_a_wrong_record_is_refused_with_its_cause(patience, record, words):
    code, out, errors = patience("replay -", f"game {record}\ndeal 1\n")
    assert (code, out) == (1, "") and words in errors and errors.count("\n") == 1


def test_a_count_that_cannot_go_is_refused(patience):
    session, text = shorter_run()
    code, _, errors = patience("replay -", f"{format_record(session)}moves {text[:6]}12\n")
    assert code == 1 and "Not that many cards" in errors


@crossed("command, game", ["play {} --data data --keys -", "autoplay {}", "deals {} easy"], GAMES)
def test_a_command_refuses_unknown_rules_and_names_the_games(patience, tmp_path, command, game):
    deals = " --deals 1" * command.startswith("autoplay")
    code, out, errors = patience(command.format(game) + deals + " --rules draw2")
    assert (code, out) == (1, "") and "'draw2'" in errors and not any(tmp_path.iterdir())
    assert all(variant in errors for variant in entry(game).variants)


@pytest.mark.parametrize(("game", "variant"), KINDS)
def test_play_deals_by_the_rules_that_are_named(patience, game, variant):
    arguments = f"play {game} --deal 1 --rules {variant.upper()} --data data --keys - --record -"
    record = patience(arguments)[1]
    assert record == f"game {game}\ndeal 1\nrules {variant}\n"
    shown = json.loads(patience("replay -", record)[1])
    assert shown["stock"] == {"draw1": 23, "draw3": 21, "standard": 0}[variant]


# Dead games


def progress_is_possible(rules, start):
    """By trying every move: whether a card can turn up, leave the waste, or be one more up."""

    def figures(position):
        columns = [card for number in range(rules.PILES) for card in pile(position, number)]
        waiting = sum(height(position, n) for n in (rules.PILES, rules.STOCK)) * (rules.STOCK > 0)
        up = sum(height(position, number) for number in rules.FOUNDATIONS)
        return sum(card >= FACE_DOWN for card in columns), waiting, -up

    met, stack, first = {bytes(start)}, [start], figures(start)
    while stack:
        here = stack.pop()
        for move in rules.legal_moves(here):
            after = bytearray(here)
            rules.play(after, move)
            if any(new < old for new, old in zip(figures(after), first, strict=True)):
                return True
            if bytes(after) not in met:
                met.add(bytes(after))
                stack.append(after)
    return False


def only_draws(rules, start):
    """Whether no other move comes up, however long the player draws."""
    position, met = bytearray(start), set()
    while bytes(position) not in met:
        met.add(bytes(position))
        moves = rules.legal_moves(position)
        if any(source_of(move) != rules.STOCK for move in moves):
            return False
        for move in moves:
            rules.play(position, move)
    return True


@mostly_soak("deals", [range(30, 37), range(37, 65)])
@pytest.mark.parametrize(("game", "variant"), KINDS)
def test_lost_is_said_when_it_must_be_and_never_wrongly(game, variant, deals):
    losses = 0
    for deal in deals:
        session, chance = Session(game, deal, variant=variant), random.Random(deal)
        rules, position = session.rules, session.position
        while session.status() == PLAYING and session.made < 300:
            assert not only_draws(rules, position)
            moves = rules.legal_moves(position)
            # Cards that are hurried up leave the fewest ways on.
            ups = [move for move in moves if target_of(move) == UP]
            onward = [move for move in moves if source_of(move) not in rules.FOUNDATIONS]
            session.play(chance.choice(ups or onward or moves))
        if session.status() == LOST:
            losses += 1
            assert not progress_is_possible(rules, position)
    assert losses


@pytest.mark.parametrize(
    ("piles", "variant", "status"),
    [
        ({0: "2c 9H", 8: "5D 8S 4D"}, 0, PLAYING),
        ({0: "2c 9H", 8: "5D 8S 4D"}, 1, LOST),  # a draw of three never stops at the eight
        ({0: "2c 9H", 7: "4D", 8: "8S 5D"}, 1, PLAYING),
        ({0: "2c 9H", 1: "3c 2H", 2: "4c 4D", 9: "AC 2C 3C"}, 0, PLAYING),  # by way of the 3C
        ({0: "2c 9H 8S", 1: "3c 9D"}, 0, LOST),  # the eight only goes to and fro
    ],
)
def test_klondike_looks_through_the_stock_and_the_foundations(piles, variant, status):
    rules, position = entry("klondike").rules(), made_up("klondike", piles, variant)
    assert rules.status(position) == status
    assert progress_is_possible(rules, position) == (status == PLAYING)


# The table


@mostly_soak("game", WON_CLASSICS, quick=0)
def test_a_win_on_pysolfc_is_won_by_the_buttons(game):
    with switched_on(session_of(game)) as machine:
        machine.app.host.animates = False
        machine.press(*sum(presses.play(session_of(game), moves_of(game)), []))
        assert played(machine).status() == WON, label(game)


@pytest.mark.parametrize("game", ["klondike", "freecell"])
def test_a_move_takes_three_and_a_half_presses_at_most(game):
    wins = [session_of(each, None) for each in WON_CLASSICS if each["game"] == game]
    plan = []
    for win in wins + records(game):
        plan += presses.play(Session(game, win.deal, variant=win.variant), win.moves())
    assert sum(map(len, plan)) / len(plan) <= 3.5


def show(machine, position):
    """Puts a made-up position on the table."""
    played(machine).position[:] = position
    machine.shell.scene.show()
    machine.settle()


RUN = "KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S"


@pytest.mark.parametrize("board", SIZES)
@pytest.mark.parametrize(
    ("game", "under"), [("klondike", "2c 3c 4c 5c 6c 7c"), ("freecell", "2C 9C 4C 5C 6C 7C")]
)
def test_every_card_of_the_longest_pile_can_be_read(game, under, board):
    longest = cards(f"{under} {RUN} AD")
    face_up = [card for card in longest if card < FACE_DOWN]
    with switched_on(Session(game, 1), board=board) as machine:
        show(machine, made_up(game, {0: f"{under} {RUN} AD"}))
        view = machine.shell.scene.view
        shown = screen.columns(machine, top=view.top)[view.xs[0]]
        # Only the inside of the run may be folded away.
        assert set(face_up) - set(shown) <= set(cards(RUN)[1:])
        assert shown == [card for card in face_up if card in shown]
        tap(machine, "DOWN")
        assert sum(screen.columns(machine).values(), []) == face_up


@pytest.mark.parametrize("board", SIZES)
@pytest.mark.parametrize(("variant", "count"), [("draw1", 1), ("draw3", 3)])
def test_a_draw_is_fanned(variant, count, board):
    with switched_on(Session("klondike", 1, variant=variant), board=board) as machine:
        choose(machine, "Settings", "Automatic moves <off>", "B", "B")
        for key in ("SELECT", "SELECT", "B"):
            tap(machine, key)
            position = played(machine).position
            drawn = list(pile(position, 7))[-count:]
            in_view = sum(screen.columns(machine, covered=1).values(), [])
            assert [card for card in in_view if card in pile(position, 7)] == drawn
            assert drawn[-1] == top(position, 7)
