"""What every game must do. A game gets these tests by joining GAMES.

All that it supplies for them is a `won-*.txt` and a `lost-*.txt` in
tools/patience_tools/games/NAME/records. A test of an optional part runs for the games that have
it. Climb has none, and joins GAMES here as a new game would.
"""

import random
import re
import shutil
import zlib
from functools import partial
from itertools import chain, islice, product
from pathlib import Path

import pytest

import climb
import patience.games
import screen
from cases import crossed, mostly_soak
from games import after, positions, random_play, records
from patience import GAMES
from patience.boards import BOARDS
from patience.buttons import SELECT, UP, A
from patience.games import entry
from patience.games.deals import CHALLENGES, EASY, HARD, listed
from patience.games.picking import count, deal_at
from patience.player.progress import HELPED
from patience.rules import LOST, NO_MOVE, PLAYING, WON, IllegalMove
from patience.rules.cards import FACE_DOWN, check_pack
from patience.rules.piles import pile, seen
from patience.session import Session
from patience_tools import lessons, presses
from patience_tools.coaching import finished, hint, new_coach, play_out
from patience_tools.firmware.boardspecs import BUTTONS
from patience_tools.games import part
from patience_tools.notation import card_text
from patience_tools.paths import DEVICE_PACKAGE
from patience_tools.presses import choose, labels, point_at
from patience_tools.record import format_record, parse_record
from saves import (
    at_table,
    cursor,
    every_cut,
    presses_for,
    progress,
    remembered,
    scene,
    screen_text,
    set_setting,
    skip_lessons,
    statistics,
    switched_on,
    table,
    tap,
)

ENTRIES = {name: entry(name) for name in GAMES} | {"climb": climb.GAME}
ALL = list(ENTRIES)
SIZES = ["pybadge", "pimoroni_picosystem"]
each_game = pytest.mark.parametrize("game", ALL)
KINDS = [(game, variant) for game in ALL for variant in ENTRIES[game].variants]
each_kind = pytest.mark.parametrize("game, variant", KINDS)


def variant_for(game, number):
    variants = entry(game).variants
    return variants[(number + entry(game).usual) % len(variants)]


def with_part(part):
    return [game for game in ALL if getattr(ENTRIES[game], part)]


def having(part):
    return pytest.mark.parametrize("game", with_part(part))


def lacking(part):
    return pytest.mark.parametrize("game", [game for game in ALL if game not in with_part(part)])


@pytest.fixture(autouse=True)
def climb_on_the_pc(monkeypatch):
    folders = [*patience.games.__path__, str(Path(climb.__file__).parent.parent)]
    monkeypatch.setattr(patience.games, "__path__", folders)
    for module in ("patience.session", "patience_tools.simulator.machine"):
        monkeypatch.setattr(module + ".GAMES", tuple(ALL))


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    copy = shutil.copytree(DEVICE_PACKAGE, tmp_path_factory.mktemp("lib") / "patience")
    shutil.copytree(Path(climb.__file__).parent, copy / "games/climb")
    with (copy / "__init__.py").open("a") as listing:
        listing.write('GAMES += ("climb",)\n')
    return copy


@pytest.fixture
def start(package):
    return partial(switched_on, package=package)


def recorded(game, outcome="won"):
    if game in GAMES:
        return records(game, outcome)[0]
    session = Session(game, 2, strict=False)
    while moves := session.rules.legal_moves(session.position):
        moves.sort(key=lambda move: session.cards[session.rules.MOVES.index(move)])
        session.play(moves[0 if outcome == "won" else min(1, len(moves) - 1)])
    return session


def both(game):
    return [recorded(game), recorded(game, "lost")]


def decided(game):
    """The win, from where one move or else Select ends it."""
    win = recorded(game)
    session = after(win)
    for move in win.moves()[:-1]:
        if session.rules.finish(session.position):
            break
        session.play(move)
    return session


def winning_presses(machine):
    """From a `decided` table."""
    session = machine.session
    if session.rules.finish(session.position):
        return presses.FINISH
    return presses_for(machine, recorded(session.rules.NAME).moves()[-1])


def plan(record):
    return presses.play(after(record), record.moves())


def figures(machine, game):
    return statistics(machine, ALL.index(game))


def all_cards(position):
    cards = [card for number in range(position[0] - 1) for card in pile(position, number)]
    return sorted(card & ~FACE_DOWN for card in cards)


def data(package, game, name):
    return (package / "games" / game / "data" / name).read_text().removesuffix("END\n")


# The rules


@each_game
def test_the_entry_agrees_with_the_rules_and_the_records_end_as_they_say(game):
    won, lost = both(game)
    assert entry(game).id == won.rules.NAME == game
    assert entry(game).cards == won.rules.CARDS == len(won.cards)
    assert (won.status(), lost.status()) == (WON, LOST)
    assert sum(len(pile(won.position, n)) for n in won.rules.FOUNDATIONS) == won.rules.CARDS


@each_game
def test_deals_are_numbered_1_to_999999(game):
    assert len({Session(game, number).cards for number in (1, 2, 3, 999_999)}) > 1
    for number in (-1, 0, 1_000_000):
        with pytest.raises(ValueError, match="1 to 999999"):
            Session(game, number)


@each_kind
def test_no_card_is_lost_or_doubled_and_undo_restores_every_byte(game, variant):
    pack = sorted(Session(game, 1).cards)
    for rules, position in positions(game, variant, both(game)):
        before = bytes(position)
        moves = rules.legal_moves(position)
        assert moves or rules.status(position) != PLAYING
        assert rules.safe_move(position) in [NO_MOVE, *moves]
        for move in moves:
            assert rules.refusal(position, move) == ""
            note = rules.play(position, move)
            assert all_cards(position) == pack and len(position) == len(before) <= 128
            assert position != before and 0 <= note < 256 and 0 <= move < 1 << 15
            rules.take_back(position, move, note)
            assert position == before


@each_kind
def test_an_illegal_move_is_refused_with_a_reason_and_changes_nothing(game, variant):
    for rules, position in islice(positions(game, variant, both(game)), 0, None, 11):
        before = bytes(position)
        for move in set(range(-12, 256)) - set(rules.legal_moves(position)):
            with pytest.raises(IllegalMove) as refusal:
                rules.play(position, move)
            assert str(refusal.value) == rules.refusal(position, move)
            assert 0 < len(str(refusal.value)) <= 26 and position == before


@each_kind
def test_the_moves_that_finish_a_decided_game_win_it(game, variant):
    for rules, position in positions(game, variant, both(game)):
        before = bytes(position)
        ending = rules.finish(position)
        assert position == before
        for move in ending:
            rules.play(position, move)
        assert not ending or rules.status(position) == WON


@pytest.mark.parametrize("seed", range(4))
@each_game
def test_any_mix_of_moves_undo_redo_and_restart_agrees_with_a_list_of_positions(game, seed):
    chance = random.Random(seed)
    session = Session(game, seed + 1, variant=variant_for(game, seed))
    line, at = [bytes(session.position)], 0
    for action in chance.choices(["move", "undo", "redo", "restart"], [50, 25, 24, 1], k=600):
        legal = session.rules.legal_moves(session.position)
        if action == "move" and legal:
            session.play(chance.choice(legal))
            while (safe := session.rules.safe_move(session.position)) != NO_MOVE:
                session.play(safe, automatic=True)
            at += 1
            line[at:] = [bytes(session.position)]
        elif action == "undo":
            assert session.undo() == (at > 0)
            at = max(0, at - 1)
        elif action == "redo":
            assert session.redo() == (at < len(line) - 1)
            at = min(len(line) - 1, at + 1)
        elif action == "restart":
            session.restart()
            at = 0
        assert session.position == line[at]
    if game in GAMES:
        assert parse_record(format_record(session)).position == session.position


@each_game
def test_a_won_game_undoes_to_the_deal_and_redoes_to_the_win(game):
    win = recorded(game)
    session = after(win, None)
    assert sum(iter(session.undo, False)) == win.made
    assert session.position == after(win).position and not session.moves()
    assert sum(iter(session.redo, False)) == win.made and session.status() == WON


@pytest.mark.parametrize("game, variant", [kind for kind in KINDS if kind[0] in GAMES])
def test_a_record_that_is_written_reads_back(game, variant):
    for seed in range(5):
        *_, session = random_play(game, seed, variant, limit=100)
        assert table(parse_record(format_record(session))) == table(session)


# The table


def assert_table_shows(machine):
    """Each pile shows its top card, and a short one shows all its face-up cards."""
    session, view = machine.session, machine.shell.scene.view
    columns = screen.columns(machine, top=view.top)
    for number in range(session.rules.PILES):
        cards = [card for card in pile(session.position, number) if card < FACE_DOWN]
        shown = columns.pop(view.xs[number], [])
        assert shown[-1:] == cards[-1:]
        assert shown == cards or len(cards) > 10
    assert set(columns) <= set(view.xs)


@each_kind
def test_the_moves_that_buttons_make_are_exactly_the_legal_ones(game, variant):
    controls = entry(game).controls()
    for rules, position in positions(game, variant, both(game)):
        offered = set()
        for place in range(controls.places):
            for button in (A, UP, SELECT) * controls.stops_at(position, place):
                proposal = controls.propose(position, place, button)
                # The table asks the rules about a move that is made at once, and no other.
                offered |= {
                    move
                    for move in proposal.moves
                    if proposal.keys or not rules.refusal(position, move)
                }
        assert offered == set(rules.legal_moves(position))


@crossed("game, board", ALL, BOARDS[:4])
def test_a_game_is_won_from_the_first_power_on_and_booked_as_its_own(start, game, board):
    win, title = recorded(game), entry(game).title
    with start(board=board) as machine:
        choose(machine, *presses.new_game_steps(game, win.deal, win.variant), "B")
        for number, move in enumerate(plan(win)):
            if number % 20 == 0:
                machine.settle()
                assert_table_shows(machine)
            machine.press(*move)
        machine.settle()
        moves = machine.session.move_count
        assert machine.session.status() == WON
        assert f"{moves} moves" in screen.text(machine) and "Streak 1" in screen.text(machine)
        machine.boot()
        seconds = progress(machine, ALL.index(game)).seconds
        assert list(figures(machine, game).values()) == [1, 1, 0, 1, 1, seconds, moves]
        assert sum(figures(machine, each)["played"] for each in ALL) == 1
        choose(machine, "Statistics")
        assert screen.lines(machine)[:2] == ["Played 1", "Won 1 (100%)"]
        choose(machine, "B", "Title screen")
        assert f"{title} 1 won 0@" in labels(machine) and machine.serial == ""


@mostly_soak("undos", [1, 12])
@pytest.mark.parametrize("board", SIZES)
@each_game
def test_the_screen_after_many_small_changes_is_as_if_drawn_afresh(start, game, board, undos):
    chance = random.Random(4)
    win = recorded(game)
    moves = plan(win)[:-1][: 12 * undos]
    with start(after(win), draw=True, board=board) as machine:
        for number, move in enumerate(moves, 1):
            machine.press(*move)
            if chance.random() < 0.3:
                machine.settle()
            if number % 12 == 0 or number == len(moves):
                machine.settle()
                assert_table_shows(machine)
                before = cursor(machine)
                tap(machine, "B")
                assert_table_shows(machine)
                patched = machine.pixels()
                machine.boot()
                assert machine.pixels() == patched
                choose(machine, "Redo", "A")
                while cursor(machine) != before:
                    tap(machine, "RIGHT")


@each_game
def test_a_loss_leaves_the_cards_in_view_and_no_habit_throws_the_game_away(start, game):
    loss = recorded(game, "lost")
    with start(after(loss, -1)) as machine:
        set_setting(machine, "automatic", 0)
        tap(machine, *presses_for(machine, loss.moves()[-1]))
        assert machine.session.status() == LOST
        assert f"Deal {loss.deal} lost" in screen.text(machine)
        tops = [cards[-1] for cards in screen.columns(machine).values()]
        assert len(tops) >= sum(bool(pile(loss.position, n)) for n in range(loss.rules.PILES))
        tap(machine, "SELECT", "UP", "START")
        assert "Restart" in labels(machine)
        tap(machine, "B", "B")
        assert machine.session.status() == LOST
        tap(machine, "B")
        assert machine.session.position == after(loss, -1).position
        assert_table_shows(machine)


@each_game
def test_a_decided_game_says_so_and_one_undo_takes_its_finish_back(start, game):
    session = decided(game)
    with start(session) as machine:
        said = screen.footer(machine) == "Decided! SEL to finish"
        assert said == bool(session.rules.finish(session.position))
        tap(machine, *winning_presses(machine))
        assert machine.session.status() == WON
        tap(machine, "B")
        assert machine.session.position == session.position


@mostly_soak("seed", range(4))
@each_game
def test_random_presses_raise_nothing_and_lose_no_card(start, game, seed):
    chance = random.Random(f"{game} {seed}")
    weights = [2 if name == "START" else 10 for name in BUTTONS]
    with start(
        Session(game, seed + 1, variant=variant_for(game, seed)), board=BOARDS[seed]
    ) as machine:
        for name in chance.choices(BUTTONS, weights, k=2500 if seed else 800):
            machine.press(name)
            if chance.random() < 0.02:
                machine.wait(chance.choice([100, 900]))
            assert machine.serial == ""
            if session := machine.session:
                assert all_cards(session.position) == sorted(session.cards)
        for book in [figures(machine, each) for each in ALL]:
            assert book["won"] + book["won_with_help"] <= book["played"]


# Saving and statistics


@crossed("game, board", ALL, BOARDS[:4])
def test_a_cut_returns_to_the_table_with_undo_and_redo(start, game, board):
    win = recorded(game)
    made = min(30, win.made - 1)
    with start(after(win, made), board=board) as machine:
        tap(machine, "RIGHT", "B", "B")
        machine.wait(1000)
        before, picture = remembered(machine), machine.pixels()
        machine.boot()
        assert remembered(machine) == before and machine.pixels() == picture
        choose(machine, "Redo", "RIGHT", "A")
        assert table(machine.session) == table(after(win, made))
        machine.boot()
        machine.press(*["B"] * made)
        assert machine.session.position == after(win).position


@pytest.mark.parametrize("numbered", [True, False])
def test_each_game_keeps_its_own_game_in_progress_which_restarts_at_its_deal(start, numbered):
    def halfway(win):
        cards = b"" if numbered else win.cards
        session = Session(win.rules.NAME, win.deal, cards=cards, variant=win.variant)
        for move in win.moves()[: win.made // 2]:
            session.play(move)
        return session

    sessions = {game: halfway(recorded(game)) for game in ALL}
    with start() as machine:
        for session in sessions.values():
            machine.begin(session)
            machine.settle()
        for game, session in sessions.items():
            machine.boot()
            choose(machine, "Title screen", entry(game).title + " resume")
            machine.boot()
            assert table(machine.session) == table(session)
            choose(machine, "Restart", "Yes, restart")
            assert machine.session.position == after(recorded(game)).position


@mostly_soak("stride", [5, 1])
@each_game
def test_a_cut_during_the_finish_books_exactly_one_win(start, game, stride):
    session = decided(game)

    def check():
        machine.boot()
        if machine.session.move_count == session.move_count:
            assert figures(machine, game)["won"] == 0
            if not at_table(machine):
                choose(machine, "OK")
            tap(machine, *keys)
            machine.boot()
        assert machine.session.status() == WON
        assert (figures(machine, game)["played"], figures(machine, game)["won"]) == (1, 1)

    with start(session) as machine:
        keys, flash = winning_presses(machine), machine.flash.snapshot()
        for _ in every_cut(machine, lambda: tap(machine, *keys), stride=stride):
            check()
        for ms in range(0, 1500, 100 * stride):
            machine.power_off()
            machine.flash.restore(flash)
            machine.boot()
            machine.press(*keys)
            machine.wait(ms)
            check()


@each_game
def test_a_game_is_won_once_however_it_is_undone_restarted_and_cut(start, game):
    win = recorded(game)
    with start(after(win, -1)) as machine:
        machine.app.host.animates = False
        tap(machine, *winning_presses(machine))
        for restart, cut in product([False, True], repeat=2):
            tap(machine, "B")
            if restart:
                choose(machine, "Restart", "Yes, restart")
            if cut:
                machine.boot()
                tap(machine, *[] if restart else winning_presses(machine))
            if missing := win.made - machine.session.move_count:
                choose(machine, "Redo")
                machine.press(*["RIGHT"] * (missing - 1))
                machine.settle()
            machine.boot()
            assert machine.session.status() == WON
            assert (figures(machine, game)["played"], figures(machine, game)["won"]) == (1, 1)


# The pages


@pytest.mark.parametrize("name", ["rules", "controls"])
@each_game
def test_its_pages_show_every_word_and_their_cards(start, package, game, name):
    pages = [page.splitlines()[1:] for page in data(package, game, name + ".txt").split("= ")[1:]]
    steps = ["How to play", entry(game).title + " rules"] if name == "rules" else ["Controls"]
    with start(Session(game, 1)) as machine:
        choose(machine, *steps)
        for page in pages:
            words = " ".join(line for line in page if not line.startswith("|"))
            expected = words.replace("[", "").replace("]", "").replace("O", "0").split()
            assert " ".join(screen.lines(machine)[:-1]).split() == expected
            picture = " ".join(line[1:] for line in page if line.startswith("|")).split()
            cards = sum(screen.columns(machine).values(), [])
            assert sorted(map(card_text, cards)) == sorted(w for w in picture if len(w) == 2)
            tap(machine, "A")
        assert steps[-1] == presses.chosen(machine)


@crossed("game, board", ALL, SIZES)
def test_no_text_is_cut_off(start, game, board):
    with start(board=board) as machine:
        text = machine.shell.stage.text
        widths, tiles = {}, text.tiles
        names = tiles.__globals__

        def measured(words):
            names["COLUMNS"] = 99
            widths[words] = len(tiles(words.rstrip()))
            names["COLUMNS"] = 26
            return tiles(words)

        text.tiles = measured
        machine.begin(Session(game, 999_999))
        choose(machine, *presses.tour_steps(game))
        machine.press(*["A", "UP", "SELECT", "RIGHT"] * 12)
        machine.begin(after(recorded(game, "lost"), None))
        machine.begin(decided(game))
        tap(machine, *winning_presses(machine))
        assert machine.serial == "" and len(widths) > 90
        assert [words for words in widths if widths[words] > 26] == []


# The coach


@lacking("coach")
def test_without_a_coach_the_menu_offers_none(start, game):
    with start(Session(game, 1)) as machine:
        tap(machine, "START")
        assert "Undo" in labels(machine) and not {"Hint", "Watch the coach"} & set(labels(machine))


@mostly_soak("stride", [47, 3])
@having("coach")
def test_every_live_position_has_a_legal_hint_or_is_told_that_none_was_found(game, stride):
    sessions = [random_play(game, seed, variant_for(game, seed), limit=120) for seed in range(2)]
    sessions += [map(partial(after, record), range(record.made)) for record in both(game)]
    for session in islice(chain(*sessions), 0, None, stride):
        if session.status() == PLAYING:
            advice = hint(new_coach(game), session)
            assert advice.move in [NO_MOVE, *session.rules.legal_moves(session.position)]
            assert advice.reason and (advice.move != NO_MOVE or len(advice.reason) <= 26)


@mostly_soak("outcome, left", [("won", 20), ("lost", 8), ("won", 999)])
@having("coach")
def test_following_hints_ends_the_game_with_the_moves_of_the_pcs_coach(start, game, outcome, left):
    record = recorded(game, outcome)
    with start(after(record, -left)) as machine:
        machine.app.host.animates = False
        set_setting(machine, "automatic", 0)
        for move in play_out(after(record, -left)).moves()[machine.session.made :]:
            choose(machine, "Hint")
            if not at_table(machine):
                choose(machine, "Play on anyway")
            tap(machine, "A")
            assert machine.session.moves()[-1] == move
        assert machine.session.status() != PLAYING


def needing_thought(game):
    """A new deal that is no challenge, with a choice of moves of which none is safe."""
    for deal in range(70_000, 70_099):
        session = Session(game, deal, strict=False)
        rules, position = session.rules, session.position
        if len(rules.legal_moves(position)) > 2 and rules.safe_move(position) == NO_MOVE:
            return session
    raise LookupError(game)


def run_until(machine, condition):
    for _ in range(20_000):
        if condition():
            return
        machine.step()
    pytest.fail("it never came to that: " + screen_text(machine))


@having("coach")
def test_a_hint_shows_the_coachs_move_with_a_reason_and_one_press_plays_it(start, game):
    session = needing_thought(game)
    advice = hint(new_coach(game), session)
    with start(session) as machine:
        choose(machine, "Hint")
        assert " ".join(screen.lines(machine)[:-1]) == advice.reason
        assert screen.footer(machine).startswith("A ") and "pile" not in screen.footer(machine)
        assert machine.session.made == 0
        tap(machine, "A")
        assert machine.session.moves()[0] == advice.move
        assert "B no" not in screen.text(machine)


@having("coach")
def test_a_hint_that_is_stopped_or_declined_leaves_no_trace(start, game):
    with start(needing_thought(game), draw=True) as machine:
        before = machine.pixels()
        point_at(machine, "Hint")
        machine.hold("A")
        run_until(machine, lambda: scene(machine) == "think")
        machine.release("A")
        assert screen.footer(machine).startswith("Thinking")
        tap(machine, "SELECT")
        assert machine.session.made == 0 and machine.pixels() == before
        assert not progress(machine, ALL.index(game)).flags & HELPED
        for keys in (["B"], ["RIGHT", "LEFT"], ["START", "B"]):
            choose(machine, "Hint", *keys)
            assert machine.pixels() == before


@having("coach")
def test_watching_pauses_steps_plays_on_and_stops(start, game):
    with start(needing_thought(game)) as machine:
        set_setting(machine, "automatic", 0)
        point_at(machine, "Watch the coach")
        machine.press("A")
        run_until(machine, lambda: machine.session.made >= 3)
        tap(machine, "A")
        machine.wait(3000)
        assert (machine.session.made, screen.footer(machine)) == (3, "A play > step B stop")
        tap(machine, "RIGHT", "RIGHT")
        assert machine.session.made == 5
        machine.press("A")
        run_until(machine, lambda: machine.session.made >= 7)
        tap(machine, "B")
        machine.wait(3000)
        assert machine.session.made == 7 and at_table(machine)


@having("coach")
def test_a_watched_game_ends_and_a_win_is_counted_apart(start, game):
    with start(after(recorded(game), -12)) as machine:
        choose(machine, "Watch the coach")
        assert machine.session.status() == WON
        assert "With the coach's help" in screen.text(machine)
        book = figures(machine, game)
        assert {key for key in book if book[key]} == {"played", "won_with_help"}


@having("is_lost")
def test_a_loss_is_proved_before_its_end_and_never_on_the_way_to_a_win(game):
    def proved(record):
        sessions = (after(record, made) for made in range(0, record.made, 4))
        return [finished(entry(game).is_lost(seen(each.position))) for each in sessions]

    assert not any(proved(recorded(game))) and any(proved(recorded(game, "lost")))


@lacking("is_lost")
def test_without_a_proof_the_warning_stays_silent(start, game):
    with start(after(recorded(game, "lost"), -1)) as machine:
        before = machine.pixels()
        choose(machine, "Settings", "Warn when lost <on>", "B", "B")
        assert machine.pixels() == before and not progress(machine, ALL.index(game)).flags & HELPED


# The review


@lacking("review")
def test_without_a_review_a_loss_offers_the_menu(start, game):
    with start(after(recorded(game, "lost"), None)) as machine:
        tap(machine, "A")
        assert screen.footer(machine) == "START menu SEL new"
        tap(machine, "START")
        assert "Why did I lose?" not in labels(machine)


@each_game
def test_a_loss_offers_again_and_a_new_deal_at_one_press_each(start, game):
    loss = recorded(game, "lost")
    for button in ("UP", "SELECT"):
        with start(after(loss, None)) as machine:
            assert "^ again" in screen.text(machine)
            machine.wait(1000)
            tap(machine, button)
            session = machine.session
            assert (session.made, session.variant) == (0, loss.variant)
            assert (session.deal == loss.deal) == (button == "UP")


@having("review")
def test_a_review_is_the_first_choice_and_any_press_stops_it(start, game):
    with start(after(recorded(game, "lost"), None)) as machine:
        before = machine.pixels(), remembered(machine)
        assert screen.footer(machine).startswith("A Why did I lose?")
        tap(machine, "START")
        assert presses.chosen(machine) == "Why did I lose?"
        machine.press("A")
        while "more" in screen.footer(machine):  # what was stuck, which needs no search
            machine.press("A")
        assert screen.footer(machine) == "Any key stops"
        tap(machine, "B")
        assert (machine.pixels(), remembered(machine)) == before


@having("review")
def test_trying_again_goes_back_to_the_mistake_and_offers_the_better_move(start, game):
    moves = recorded(game, "lost").moves()
    with start(after(recorded(game, "lost"), None)) as machine:
        told = []
        while "try it" not in screen.footer(machine):
            tap(machine, "A")
            told.append(screen.text(machine))
        number = int(re.search(r"Move (\d+):", told[-2])[1])
        assert len(told) <= 5 and "Instead," in told[-1] and machine.session.status() == LOST
        tap(machine, "A")
        assert machine.session.moves() == moves[: number - 1]
        tap(machine, "A")
        assert machine.session.moves()[number - 1] != moves[number - 1]
        assert machine.session.status() == PLAYING
        assert progress(machine, ALL.index(game)).flags & HELPED


# Fair deals and challenges


@lacking("deals")
def test_without_fair_deals_a_grade_gets_any_deal_and_the_challenges_are_anothers(start, game):
    with start(Session(game, 1)) as machine:
        skip_lessons(machine)
        choose(machine, "New game", "Deal <hard>", "Start")
        assert machine.session.rules.NAME == game and machine.session.deal != 1
        choose(machine, "Title screen", "Challenges", *["SELECT"] * len(with_part("deals")), "A")
        assert machine.session.deal == deal_at(machine.session.rules.NAME, CHALLENGES, 0)


@pytest.mark.parametrize(("name", "grade"), [("easy", EASY), ("hard", HARD)])
@having("deals")
def test_graded_deals_come_from_their_list(start, game, name, grade):
    with start(Session(game, 1)) as machine:
        skip_lessons(machine)
        deals = set()
        for _ in range(5):
            choose(machine, "New game", f"Deal <{name}>", "Start")
            deals.add(machine.session.deal)
        assert len(deals) > 3
        assert deals <= {deal_at(game, grade, n) for n in range(count(game, grade))}


@having("deals")
def test_its_first_challenge_earns_gold_and_leads_to_the_second(start, game):
    win = play_out(Session(game, deal_at(game, CHALLENGES, 0)))
    with start() as machine:
        machine.app.host.animates = False
        skip_lessons(machine)
        point_at(machine, entry(game).title)
        tap(machine, "SELECT")
        machine.press(*sum(plan(win), []))
        machine.settle()
        machine.boot()
        assert "Challenge 1 G0LD" in screen.text(machine)
        assert [any(each.medals) for each in machine.shell.player.progress] == [
            each == game for each in ALL
        ]
        tap(machine, "SELECT")
        assert machine.session.deal == deal_at(game, CHALLENGES, 1)


def lost_fair_deal(game):
    losses = part(game, "beginner").lost_games()
    usual = entry(game).variants[entry(game).usual]
    return next(loss for loss in losses if loss.variant == usual and listed(game, loss.deal))


@mostly_soak("game", with_part("deals"))
def test_a_lost_fair_deal_can_be_watched_won_and_that_counts_for_nothing(start, game):
    session = lost_fair_deal(game)
    with start(session) as machine:
        machine.app.host.animates = False
        point_at(machine, "Watch it won")
        machine.press("A")
        machine.settle(1_000_000)
        assert screen.footer(machine) == "A back to your game"
        assert machine.shell.showing.status == WON
        tap(machine, "A")
        assert machine.session.moves() == session.moves() and "lost" in screen.text(machine)
        assert not any(figures(machine, game).values())


# Lessons


def read_lessons(package, game):
    """As the board reads them: each one's start, and each checksum's move and words."""
    for lesson in data(package, game, "lessons.txt").split("= ")[1:-1]:  # the last is a whole deal
        _, opening, _, *lines = lesson.splitlines()
        steps = {int(crc, 16): (int(move), words) for crc, move, words in map(_fields, lines)}
        yield bytes.fromhex(opening[2:]), steps


def _fields(line):
    assert line.count("|") == 1
    return line.split(" ", 2)


def accepted(rules, position, steps):
    """The moves that a lesson takes, with the position after each."""
    for move in rules.legal_moves(bytearray(position)):
        following = bytearray(position)
        rules.play(following, move)
        if zlib.crc32(following) in steps:
            yield move, bytes(following)


@lacking("lessons")
def test_without_lessons_a_first_game_shows_its_controls(start, package, game):
    with start() as machine:
        choose(machine, entry(game).title, "Start")
        assert data(package, game, "controls.txt").split("\t")[1].strip() in screen.text(machine)
        tap(machine, "B")
        assert at_table(machine)
        choose(machine, "How to play")
        assert entry(game).title + " lessons" not in labels(machine)


@having("lessons")
def test_its_lessons_are_proved_small_and_up_to_date(game):
    compiled = lessons.compile_game(game)
    assert lessons.board_path(game).read_bytes() == compiled, "python -m patience_tools.lessons"
    assert len(compiled) < 10_000


@having("lessons")
def test_every_line_of_a_lesson_is_reached_and_leads_on(package, game):
    rules = entry(game).rules()
    for opening, steps in read_lessons(package, game):
        check_pack(bytes(all_cards(opening)), rules.CARDS // 52)
        assert next(iter(steps)) == zlib.crc32(opening)
        reached = [opening]
        for position in reached:
            ghost, _ = steps[zlib.crc32(position)]
            if ghost != lessons.CLOSING:
                ways = dict(accepted(rules, position, steps))
                assert list(ways) == [ghost] if ghost >= 0 else ways
                reached += set(ways.values()) - set(reached)
        assert len(reached) == len(steps)
        assert lessons.CLOSING in [move for move, _ in steps.values()]


@having("lessons")
def test_a_first_game_offers_the_lesson_and_the_puzzles_follow_uncounted(start, package, game):
    with start(usb=True) as machine:
        choose(machine, entry(game).title, "Start")
        before = remembered(machine)
        choose(machine, "Play the lesson")
        assert screen.lines(machine)[0].startswith("Goal:")
        rules = entry(game).rules()
        for position, steps in read_lessons(package, game):
            at = 0
            while (step := steps.pop(zlib.crc32(position)))[0] != lessons.CLOSING:
                move, following = next(accepted(rules, position, steps))
                keys, at = presses.for_move(rules, bytearray(position), at, move)
                tap(machine, *keys)
                position = following
            assert step[1][:-1] in screen_text(machine)
            tap(machine, "A")
        assert "A WH0LE DEAL" in screen.lines(machine)
        choose(machine, "START", "Yes, leave")
        assert at_table(machine) and remembered(machine) == before
        machine.boot()
        choose(machine, "How to play", entry(game).title + " lessons")
        assert all(label.endswith(" done") for label in labels(machine)[:-1])
        assert machine.serial == ""
