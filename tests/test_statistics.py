"""Statistics by rules and the last ten deals: on screen, in the save, and by `patience stats`."""

import json
import struct
from contextlib import suppress

import pytest

import screen
from cases import mostly_soak
from games import DATA, WINS, moves_of, session_of
from patience.session import Session
from patience_tools import presses
from patience_tools.presses import choose
from patience_tools.simulator import PowerCut
from saves import (
    at_table,
    fixture,
    newest_at,
    played,
    presses_for,
    progress,
    remembered,
    screen_text,
    switched_on,
    tap,
)

WIN = next(win for win in WINS if win["game"] == "calculation")
RULES = "strict" if session_of(WIN).strict else "free"


def stats(patience, tmp_path, save, flags="--json"):
    (tmp_path / "drive/save").mkdir(parents=True, exist_ok=True)
    (tmp_path / "drive/save/slots.bin").write_bytes(save)
    result = patience(f"stats --data drive {flags}")
    assert (tmp_path / "drive/save/slots.bin").read_bytes() == save
    assert [path.name for path in (tmp_path / "drive").iterdir()] == ["save"]
    return json.loads(result[1]) if flags and not result[0] else result


def one_move(machine, deal, strict):
    machine.begin(Session("calculation", deal, strict))
    session = played(machine)
    tap(machine, *presses_for(machine, session.rules.legal_moves(session.position)[0]))


def win(machine, undo=False):
    machine.app.host.animates = False
    machine.begin(session_of(WIN))
    plan = presses.play(session_of(WIN), moves_of(WIN))
    machine.press(*sum(plan[:-1], []))
    if undo:
        choose(machine, "Undo", "RIGHT", "A")
    tap(machine, *plan[-1])


def test_rules_are_kept_apart_with_wins_without_undo_and_cards_up(patience, tmp_path):
    with switched_on() as machine:
        win(machine)
        win(machine, undo=True)
        one_move(machine, 1, RULES == "free")
        choose(machine, "Statistics")
        assert screen.lines(machine)[:4] == [
            "Played 3",
            "Won 2 (66%)",
            "Won with the coach 0",
            "Cards up, average 36.0",
        ]
        choose(machine, *["Rules"] * (1 + (RULES == "free")))
        assert {"Played 2", "Cards up, average 52.0", f"Rules {RULES}"} < set(screen.lines(machine))
        report = stats(patience, tmp_path, machine.flash.save)["calculation"]
    other = report["free" if RULES == "strict" else "strict"]
    assert (other["played"], other["won"], other["average_cards_up"]) == (1, 0, 4)
    assert (report[RULES]["won_without_undo"], report[RULES]["streak"]) == (1, 2)
    assert [each["result"] for each in report["recent"]] == ["not won yet", "won", "won"]


def test_the_last_ten_are_kept_and_a_plays_one_again():
    with switched_on() as machine:
        for deal in range(1, 13):
            one_move(machine, deal, deal % 2 == 1)
        machine.boot()
        choose(machine, "Statistics", "Last ten deals")
        assert "Deal 12 free" in screen_text(machine)
        tap(machine, "RIGHT")
        assert "Deal 3 strict lost" in screen_text(machine)
        choose(machine, "A", "Yes, new game")
        assert (played(machine).deal, played(machine).strict, played(machine).made) == (3, True, 0)


@mostly_soak("place", ["drive", "nvm"])
def test_version_1_keeps_its_totals_and_a_cut_in_its_first_new_save_loses_nothing(place):
    old = fixture(1)
    with switched_on() as machine:
        machine.power_off()
        if place == "drive":
            machine.flash.save = old
        else:
            machine.flash.nvm = old[newest_at(old) :][:4096]
        start = machine.flash.snapshot()
        machine.boot()
        before = remembered(machine)
        choose(machine, "Statistics")
        assert "Played 300" in screen_text(machine)
        tap(machine, "B", "B", "B", "B")
        machine.wait(5000)
        after, saved = remembered(machine), machine.flash.save
        assert struct.unpack_from("<H", saved, newest_at(saved) + 4) == (3,) and after != before
        for steps in range(0, 60, 5):
            machine.power_off()
            machine.flash.restore(start)
            machine.boot()
            machine.flash.cut_after(steps)
            with suppress(PowerCut):
                machine.press("B")
                machine.wait(3000)
            machine.flash.cut_after(None)
            machine.boot()
            assert remembered(machine)[:2] == before[:2]
            assert remembered(machine)[2] in (before[2], after[2])


def test_the_version_2_fixture_opens(patience, tmp_path):
    expected = json.loads((DATA / "save-v2.json").read_text())
    report = stats(patience, tmp_path, fixture(2))
    assert {game: report[game] for game in expected} == expected
    assert expected["calculation"]["medals"] == {"1": "gold", "2": "bronze"}
    with switched_on() as machine:
        machine.power_off()
        machine.flash.save = fixture(2)
        machine.boot()
        assert at_table(machine)
        assert remembered(machine)[0][:10] == [1, 1, 1, 0, 1, 3, 4, 1, (1, True), (1, True)]
        assert [progress(machine, game).lessons for game in (0, 1)] == [1, 0]


def test_stats_prints_a_table_and_the_totals_of_version_1(patience, tmp_path):
    code, out, _ = stats(patience, tmp_path, fixture(1), "")
    rows = [line.split() for line in out.splitlines()]
    assert code == 0 and ["played", "300", "0", "0"] in rows


@pytest.mark.parametrize(("save", "cause"), [(b"rubbish" * 999, "damaged"), (b"", "damaged")])
def test_stats_names_what_is_wrong(patience, tmp_path, save, cause):
    code, out, err = stats(patience, tmp_path, save)
    assert (code, out) == (1, "") and cause in err and err.count("\n") == 1
    assert "holds no save" in patience("stats --data .")[2]
    assert "not a folder" in patience("stats --data nowhere")[2]
