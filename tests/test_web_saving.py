"""The web page in Chromium: links, and all that must not be lost."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from browser import (  # noqa: F401
    MARKS,
    at_table,
    chromium,
    expect,
    export,
    follow,
    game,
    peek,
    play,
    press,
    screen,
    settle,
    visit,
)
from patience.storage import FILE_SIZE, SMALL_FILE_SIZE
from patience_tools.simulator import Machine
from saves import books, calculation, fixture, forged, newest_at, remembered, switched_on, tap

pytestmark = MARKS
FREE = "calculation/1/free"


def stored(tab):
    return tab.evaluate("localStorage['pocket-patience']")


def choose_file(tab, data, agree=True, name="slots.bin"):
    """Returns the questions that the page asks."""
    asked = []

    def answer(dialog):
        asked.append(dialog.message)
        dialog.accept() if agree else dialog.dismiss()

    tab.once("dialog", answer)
    tab.set_input_files("#file", {"name": name, "mimeType": "application/x-any", "buffer": data})
    tab.wait_for_function("() => !document.getElementById('file').value")
    tab.remove_listener("dialog", answer) if not asked else settle(tab)
    return asked


def in_simulator(save):
    with Machine(draw=False) as machine:
        machine.flash.save = save
        machine.boot()
        assert not machine.shell.saver.trouble
        packed = [each.packed for each in machine.shell.player.progress]
        return remembered(machine), books(machine), packed


def test_a_move_outlasts_closing_the_tab_at_once_and_a_reload(visit):
    tab = at_table(visit)
    for moves in range(1, 4):
        before = stored(tab)
        press(tab, "A")
        assert stored(tab) != before  # in the press itself, with no help from the closing
        tab.close()
        tab = visit()
        assert game(tab) == (FREE, moves) and screen(tab) == "GameTable"
    tab.reload()
    settle(tab)
    play(tab, "B")
    assert game(tab) == (FREE, 2)


def test_a_second_tab_waits_and_then_has_the_latest_move(visit):
    first = at_table(visit)
    second = visit(wait=False)
    expect(second.locator("#notice")).to_contain_text("open in another tab")
    press(second, "A")
    press(first, "A", "A")
    first.close()
    expect(second.locator("#line")).to_contain_text("B undo")
    assert game(second) == (FREE, 2) and second.inner_text("#notice") == ""


def test_on_a_host_with_no_locks_each_tab_follows_the_other(visit, tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        plain = {"address": f"http://127.0.0.1:{server.server_port}/patience.html"}
        plain["script"] = "delete Navigator.prototype.locks"
        first, second = at_table(visit, **plain), visit(**plain)
        server.shutdown()
    play(first, "A")
    expect(second.locator("#line")).to_contain_text("B undo")
    play(second, "A")
    assert game(second) == (FREE, 2)


def test_full_storage_is_told_and_play_goes_on(visit):
    tab = visit()
    tab.evaluate("""() => {
        for (let size = 1 << 22, key = 0; size; ) {
            try { localStorage[key++] = "x".repeat(size) } catch { size >>= 1 }
        }
    }""")
    follow(tab, FREE)
    play(tab, "B", "A", "A")
    expect(tab.locator("#notice")).to_contain_text("storage is full")
    assert in_simulator(export(tab))[0][2][-1] == 2
    tab.evaluate("localStorage.clear()")
    play(tab, "A")
    assert tab.inner_text("#notice") == ""
    tab.reload()
    settle(tab)
    assert game(tab) == (FREE, 3)


def test_blocked_storage_is_told_and_play_goes_on(visit):
    block = "Object.defineProperty(window, 'localStorage', { get() { throw new Error() } });"
    tab = at_table(visit, script=block + "navigator.locks.request = () => Promise.reject()")
    play(tab, "A")
    expect(tab.locator("#notice")).to_contain_text("storage is blocked")
    assert game(tab) == (FREE, 1)


@pytest.mark.parametrize("damage", ["'not hex'", "text.slice(0, 200)", "'00' + text"])
def test_a_damaged_save_is_told_before_a_link_is_followed(visit, damage):
    tab = at_table(visit)
    tab.evaluate("Storage.prototype.setItem = () => {}")
    tab.evaluate(f"text => {{ localStorage['pocket-patience'] = {damage} }}", stored(tab))
    tab.close()
    tab = visit("#freecell/7")
    assert screen(tab) == "Trouble"
    play(tab, "A")
    assert game(tab) == ("freecell/7", 0)


def test_a_link_asks_before_it_replaces_a_game_and_resumes_its_own(visit):
    tab = at_table(visit, permissions=["clipboard-read", "clipboard-write"])
    play(tab, "A")
    follow(tab, "calculation/506")
    assert screen(tab) == "Question"
    play(tab, "A")
    assert game(tab) == (FREE, 1) and screen(tab) == "GameTable"
    follow(tab, "Klondike/0506/DRAW3/")
    play(tab, "B", "SELECT")
    tab.click("#copy")
    expect(tab.locator("#notice")).to_contain_text("Copied")
    assert tab.evaluate("navigator.clipboard.readText()") == tab.url + "#klondike/506/draw3"
    follow(tab, FREE)
    assert game(tab) == (FREE, 1) and screen(tab) == "GameTable"
    tab.close()
    tab = visit("#" + FREE)
    assert game(tab) == (FREE, 1) and screen(tab) == "GameTable"
    follow(tab, "klondike/506")
    play(tab, "DOWN", "A")
    assert game(tab) == ("klondike/506", 0)


def test_a_bad_link_gets_a_message_in_plain_text_and_changes_nothing(visit):
    tab = at_table(visit)
    before = stored(tab)
    for link, words in {
        "spider/1": "#spider/1 leads to no deal. The games are calculation,",
        "calculation": "a deal from 1 to 999999",
        "calculation/0": "a deal from 1",
        "calculation/1000000": "a deal from 1",
        "calculation/-5": "a deal from 1",
        "calculation/" + "9" * 100_000: "leads to no deal",
        "klondike/5/strict": "draw1 or draw3",
        "freecell/5/standard/x": "are standard",
        "<b>bold</b>&amp;": "&amp;",
        "é/1": "The games are",
    }.items():
        follow(tab, link)
        assert words in tab.inner_text("#notice") and len(tab.inner_text("#notice")) < 200
        assert tab.locator("#notice *").count() == 0
    assert stored(tab) == before and screen(tab) == "GameTable"


def test_progress_goes_from_a_board_to_the_page_and_back(visit):
    with switched_on(calculation()) as machine:
        tap(machine, "A", "A")
        save = machine.flash.save
    tab = at_table(visit, "#freecell/7")
    before = stored(tab)
    assert choose_file(tab, save, agree=False) and stored(tab) == before
    assert "Replace all" in choose_file(tab, save)[0] and game(tab) == (FREE, 2)
    play(tab, "A")
    tab.reload()
    settle(tab)
    save = export(tab)
    with Machine(draw=False) as machine:
        machine.flash.save = save
        machine.boot()
        assert not machine.shell.saver.trouble and machine.session.move_count == 3
        tap(machine, "A")
        save = machine.flash.save
    choose_file(tab, save)
    assert game(tab) == (FREE, 4)


def test_an_export_outranks_the_save_that_a_board_has_in_nvm(visit):
    tab = at_table(visit, "#freecell/7")
    with switched_on(calculation()) as machine:
        tap(machine, *["A", "B"] * 10)
        machine.power_off()
        machine.flash.nvm = machine.flash.save[newest_at(machine.flash.save) :][:4096]
        machine.flash.save = export(tab)
        machine.boot()
        assert machine.session.deal == 7 and not machine.shell.saver.trouble


@pytest.mark.parametrize("version", [1, 2, 3])
def test_every_released_save_comes_in_and_goes_out_whole(visit, version):
    tab = visit()
    assert choose_file(tab, fixture(version))
    assert in_simulator(export(tab)) == in_simulator(fixture(version))


def test_a_small_drives_file_and_one_whose_last_save_is_cut_are_taken(visit):
    with switched_on(calculation()) as machine:
        tap(machine, "A", "A")
        save = bytearray(machine.flash.save)
    tab = visit()
    choose_file(tab, bytes(save[:SMALL_FILE_SIZE]))
    assert game(tab) == (FREE, 2) and len(export(tab)) == FILE_SIZE
    save[newest_at(save) + 40] ^= 1
    assert "the one before" in choose_file(tab, bytes(save))[0]
    assert game(tab) == (FREE, 1) and screen(tab) == "GameTable"


def test_a_wrong_file_is_refused_with_its_cause_and_changes_nothing(visit):
    tab = at_table(visit)
    play(tab, "A")
    before, good = stored(tab), fixture(3)
    for data, words in (
        (b"", "It has 0 bytes"),
        (good[:-1], "where slots.bin has 266240"),
        (bytes(5_000_000), "It has 5000000 bytes"),
        (bytes(FILE_SIZE), "holds no save"),
        (b"PPat" * (FILE_SIZE // 4), "damaged, or not this game's"),
        (forged(good, newest_at(good), 4, b"\4"), "A newer Pocket Patience"),
    ):
        assert not choose_file(tab, data, name="<i>mine.bin")
        assert tab.inner_text("#notice").startswith("<i>mine.bin was not imported.")
        assert words in tab.inner_text("#notice") and stored(tab) == before
    assert in_simulator(export(tab))[0][2][-1] == 1
