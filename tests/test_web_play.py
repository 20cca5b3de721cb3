"""The web page in Chromium: its picture, its buttons and its taps."""

import pytest

from browser import (  # noqa: F401
    MARKS,
    PHONE,
    at_table,
    chromium,
    expect,
    game,
    peek,
    pixels,
    play,
    press,
    screen,
    settle,
    visit,
)
from patience import GAMES
from patience.rules import count_of
from patience.rules.piles import height
from patience.session import Session
from patience_tools import presses
from patience_tools.bench import scripts
from patience_tools.simulator import Machine

pytestmark = MARKS
CURSOR = "shell.player.play.progress.cursor"


def link(record):
    return f"#{record.game}/{record.deal}/{record.variant}"


def tap(tab, x, y):
    """In the game's pixels."""
    box = tab.locator("canvas").bounding_box()
    scale = box["width"] / 160
    tab.touchscreen.tap(box["x"] + (x + 0.5) * scale, box["y"] + (y + 0.5) * scale)


def tap_card(tab, pile, place=0):
    x, y, width, tall = peek(tab, f"shell.scene.view.spot({pile}, {max(0, place)})")
    tap(tab, x + width // 2, y + tall // 2)


def tap_row(tab, label):
    rows = peek(tab, "[(text, grid.y) for text, grid in filter(None, shell.scene.panel._lines)]")
    tap(tab, 80, next(y for text, y in rows if text.strip().startswith(label)) + 4)
    settle(tab)


@pytest.mark.parametrize("name", GAMES)
def test_each_game_is_won_by_keys(visit, name):
    win = scripts.recorded(name)[0]
    tab = at_table(visit, link(win))
    for move in scripts.moves(win):
        press(tab, *move)
    expect(tab.locator("#line")).to_have_text("A new B undo START menu", timeout=20_000)
    assert peek(tab, "shell.player.play.progress.figures[0][:2]") == [1, 1]


@pytest.mark.parametrize("name", GAMES)
def test_each_game_is_won_by_taps_on_a_phone(visit, name):
    win = scripts.recorded(name)[0]
    tab = visit(link(win), **PHONE)
    tap_row(tab, "Skip it")
    peek(tab, "shell.set(0, 0)")  # no automatic moves, so that the table keeps to the record
    session = Session(name, win.deal, variant=win.variant)
    rules, position = session.rules, session.position
    for move in win.moves:
        source, target, _ = rules.flights(position, move)[0]
        # At Calculation a tap says where a card goes, and only then, if need be, which.
        piles = [target, source] if name == "calculation" else [source, target]
        for pile in piles:
            if game(tab)[1] == session.move_count:
                offered = "shell.scene.options[shell.scene._chosen].move"
                while pile == target and count_of(move) and peek(tab, offered) != move:
                    tab.tap("[aria-label=Right]")  # for a shorter run
                tap_card(tab, pile, height(position, pile) - 1)
        session.play(move)
        assert bytes(peek(tab, "list(shell.player.play.position)")) == position
    settle(tab)
    assert screen(tab) == "Won"


def test_taps_work_menus_the_map_and_a_hint(visit):
    tab = visit(**PHONE)
    tap(tab, 80, 5)
    tap(tab, 80, 124)
    assert screen(tab) == "Title"
    tap_row(tab, "Challenges")
    x, y = peek(tab, "[shell.scene.pages[-1]._grid.x, shell.scene.pages[-1]._grid.y]")
    tap(tab, x + 25, y + 5)
    settle(tab)
    tap_row(tab, "Skip it")
    assert peek(tab, "shell.player.play.title") == "Challenge 3"
    tab.tap("#start")
    tap(tab, 2, 60)  # beside the menu
    tap_row(tab, "Hint")
    tap_row(tab, "Yes")
    tap(tab, 50, peek(tab, "shell.stage.overlay[-1].y"))  # on its words
    assert game(tab)[1] == 0
    tap_card(tab, peek(tab, "shell.scene.options[0].target"))
    assert game(tab)[1] == 1
    play(tab, "START", "UP", "UP", "UP", "A")
    tap_row(tab, "Last ten deals")
    tap(tab, 100, 60)
    assert screen(tab) == "Recent"
    tap(tab, 12, 60)
    assert screen(tab) == "Question"


@pytest.mark.parametrize("name", GAMES)
def test_its_pixels_are_the_simulators(visit, name):
    loss = scripts.recorded(name, "lost")[0]
    tour = presses.tour_steps(name)
    del tour[tour.index("Settings") : tour.index("Title screen")]  # which lacks a board's items
    script = presses.new_game_steps(name, loss.deal, loss.variant) + ["B", *tour, "Hint", "B"]
    tab = visit()
    with Machine("raspberry_pi_pico") as machine:
        machine.boot()
        # The two clocks would differ.
        machine.module("player.play").Play.tick = lambda _: None
        stop = "from patience.player.play import Play; Play.tick = lambda _: None"
        tab.evaluate("code => vm.runPython(code)", stop)
        assert pixels(tab) == machine.pixels()
        for step in script:
            play(tab, *presses.choose(machine, step))
            assert pixels(tab) == machine.pixels(), step
        for move in [*scripts.moves(loss), *[["A"]] * 4]:  # on into the review
            press(tab, *presses.choose(machine, *move))
            settle(tab)
            assert pixels(tab) == machine.pixels()


@pytest.mark.parametrize("size", [(320, 480), (390, 664), (667, 320), (844, 340), (1280, 720)])
def test_all_fits_and_the_buttons_suit_thumbs(visit, size):
    tab = visit(**PHONE | {"viewport": {"width": size[0], "height": size[1]}})
    boxes = [each.bounding_box() for each in tab.locator("main button, canvas").all()]
    for number, box in enumerate(boxes):
        x, y, width, tall = box.values()
        assert min(width, tall) >= 44 and 0 <= x <= size[0] - width and 0 <= y <= size[1] - tall
        for left, top, across, down in (other.values() for other in boxes[:number]):
            assert min(x + width - left, left + across - x, y + tall - top, top + down - y) < 1
    scale, room = 3 * boxes[0]["width"] / 160, tab.locator("#bezel").bounding_box()
    assert scale == pytest.approx(round(scale), abs=0.01)
    assert 3 * min(room["width"] / 160, room["height"] / 128) < round(scale) + 1
    for name in ("Up", "Down", "Left", "Right", "A", "B", "Select", "Start"):
        expect(tab.get_by_role("button", name=name, exact=True)).to_be_visible()


def test_a_held_button_repeats_until_it_is_let_go(visit):
    tab = visit()
    index = "shell.scene.pages[-1].index"
    tab.hover("[aria-label=Down]")
    tab.mouse.down()
    while peek(tab, index) < 3:
        tab.wait_for_timeout(20)
    tab.mouse.move(0, 0)
    tab.mouse.up()
    before = peek(tab, index)
    tab.wait_for_timeout(600)
    assert peek(tab, index) == before
    tab.dispatch_event("[aria-label=Up]", "click")  # as a screen reader does
    assert peek(tab, index) == before - 1


def test_keys_go_to_the_game_after_a_click_on_the_page(visit):
    tab = at_table(visit)
    tab.click("#copy")
    play(tab, "START")
    assert screen(tab) == "Pause"
    tab.click("#about")
    expect(tab.locator("#help")).to_contain_text("Damien P. George")
    tab.click("#help button")
    play(tab, "START")
    assert screen(tab) == "GameTable"


def test_a_gamepad_plays(visit):
    pad = "const pad = { buttons: [], axes: [0, 0] }; navigator.getGamepads = () => [null, pad];"
    tab = at_table(visit, script=pad + "window.pad = pad")
    tab.evaluate("dispatchEvent(new Event('gamepadconnected'))")
    for change in ("axes[0] = 1", "axes[0] = 0.1", "buttons[0] = { pressed: true }"):
        tab.evaluate(f"() => {{ pad.{change}; return new Promise(requestAnimationFrame) }}")
    assert (peek(tab, CURSOR), game(tab)[1]) == (1, 1)


def test_sound_obeys_its_setting_and_a_boards_settings_are_hidden(visit):
    spy = "notes = []; OscillatorNode = class extends OscillatorNode {"
    spy += "start() { notes.push(this.frequency.value); super.start() } }"
    tab = at_table(visit, script="window." + spy)
    play(tab, "A")
    assert tab.evaluate("notes.splice(0)") == [660]
    play(tab, "START", "UP", "UP", "A")
    labels = peek(tab, "[item.text.split()[0] for item in shell.scene.pages[-1]._items]")
    assert labels == ["Automatic", "Warn", "Sound", "Deck"]
    play(tab, "DOWN", "DOWN", "A", "B", "B", "A")
    assert game(tab)[1] == 2 and tab.evaluate("notes") == []


def test_a_long_break_costs_no_press_and_a_minute_at_most(visit):
    tab = visit(wait=False)
    tab.clock.install()
    tab.goto("about:blank")
    tab.go_back()
    tab.evaluate("location.hash = '#calculation/1/free'")
    settle(tab)
    play(tab, "B", "A")
    tab.clock.run_for(300_000)
    play(tab, "A")
    tab.clock.fast_forward(3_600_000)
    tab.clock.run_for(2000)
    assert game(tab)[1] == 2 and 55 < peek(tab, "shell.player.play.progress.seconds") < 75


def test_a_crash_is_shown_and_a_leads_back_to_the_game(visit):
    tab = at_table(visit, script="console.log = () => {}")
    play(tab, "A")
    peek(tab, "setattr(shell.scene, 'press', None)")
    press(tab, "A")
    expect(tab.locator("#line")).to_contain_text("Something went wrong")
    assert set(pixels(tab)) == {0, 255}
    press(tab, "A")
    expect(tab.locator("#line")).to_contain_text("B undo")
    assert game(tab)[1] == 1
