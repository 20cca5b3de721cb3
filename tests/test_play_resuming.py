"""`patience play` resumes the game that is named, and keeps the record of one that it replaces."""

import errno
import os

import pytest

from games import WINS, session_of
from patience.player.format import packed
from patience.session import Session
from patience_tools.record import format_record, parse_record
from saves import flipped, newest_at, switched_on
from test_play_long_records import long_game

RECORD = "game calculation\ndeal 1\nrules free\nmoves s-w1 s-w2 s-w3\n"
OTHER = "game calculation\ndeal 2\nrules free\nmoves s-w4\n"
KEPT = os.path.join("data", "replaced", "calculation-1.txt")
REPLACING = ["calculation --deal 1", "calculation --rules strict", "--open other.txt"]


@pytest.fixture
def play(patience, tmp_path):
    (tmp_path / "other.txt").write_text(OTHER)
    return lambda arguments, keys="": patience("play --data data --keys - " + arguments, keys)


@pytest.fixture(params=[pytest.param("on the table", marks=pytest.mark.soak), "parked"])
def in_progress(request, play):
    play("calculation --deal 1 --rules free", "A RIGHT A RIGHT A wait:1000")
    if request.param == "parked":
        assert play("hypotenuse --deal 5", "SELECT wait:2000") == (0, "", "")


def kept(tmp_path):
    return {path.name: path.read_text() for path in tmp_path.glob("data/replaced/*")}


def test_a_game_alone_is_resumed_and_nothing_is_booked(play, patience, in_progress, tmp_path):
    def figures():
        return patience("stats --data data")

    before = figures()
    assert play("calculation --record -") == (0, RECORD, "")
    assert figures() == before and before[0] == 0 and not kept(tmp_path)
    assert play("--record -") == (0, RECORD, "")
    assert play("calculation --record -", "A")[1] == RECORD.replace("s-w3", "s-w3 s-w3")


def test_each_game_waits_while_the_other_is_played(play):
    games = ("calculation", "hypotenuse")
    records = [play(f"{game} --record -", "SELECT A wait:2000") for game in games]
    assert [play(f"{game} --record -") for game in games] == records


def test_a_game_resumed_from_a_damaged_save_takes_the_first_press(play, tmp_path):
    play("calculation --deal 1 --rules free", "A wait:1000 A wait:1000")
    file = tmp_path / "data/save/slots.bin"
    file.write_bytes(flipped(file.read_bytes(), newest_at(file.read_bytes())))
    _, record, errors = play("calculation --record -", "A")
    assert "the newest good one" in errors and parse_record(record).made == 2


def test_a_parked_game_that_cannot_be_read_is_told_of(play, tmp_path):
    with switched_on(Session("hypotenuse", 1), data=tmp_path / "data") as machine:
        session = parse_record(RECORD)
        session.history[0] = 0
        machine.shell.player.progress[0].packed = packed(session)
        machine.shell.saver.flush()
    code, record, errors = play("calculation --record -")
    assert code == 0 and "cannot be read" in errors and parse_record(record).made == 0


def test_a_won_game_is_followed_by_a_new_one(play, tmp_path):
    (tmp_path / "won.txt").write_text(format_record(session_of(WINS[0], None)))
    play("--open won.txt")
    code, record, errors = play(WINS[0]["game"] + " --record -")
    assert (code, errors, parse_record(record).made) == (0, "", 0) and not kept(tmp_path)


@pytest.mark.parametrize("arguments", REPLACING)
def test_a_replaced_game_is_kept_and_can_be_opened(play, in_progress, tmp_path, arguments):
    code, record, errors = play(arguments + " --record -")
    assert code == 0 and parse_record(record).made < 3
    assert errors == f"patience play: the record of the replaced game is kept in {KEPT}\n"
    assert kept(tmp_path) == {"calculation-1.txt": RECORD}
    assert play(f"--open {KEPT} --record -")[:2] == (0, RECORD)


def test_no_kept_record_is_overwritten(play, in_progress, tmp_path):
    for arguments in ("--open other.txt", f"--open {KEPT}", "calculation --deal 9"):
        play(arguments)
    assert kept(tmp_path) == {
        f"calculation-{number}.txt": text for number, text in enumerate([RECORD, OTHER, RECORD], 1)
    }


def test_nothing_is_kept_where_no_move_is_lost(play, tmp_path):
    for arguments in ("calculation --deal 3", "calculation --deal 4", *["--open other.txt"] * 2):
        assert play(arguments) == (0, "", "")
    assert not kept(tmp_path)


def test_a_very_long_game_is_said_to_be_cut_short(play, tmp_path):
    (tmp_path / "long.txt").write_text(text := long_game(5000, wander=0))
    play("--open long.txt")
    assert "kept, cut short, in" in play("hypotenuse --deal 1")[2]
    assert parse_record(kept(tmp_path)["hypotenuse-1.txt"]).position == parse_record(text).position


@pytest.mark.parametrize("fault", ["a file in the way", "a full disk"])
def test_a_game_whose_record_cannot_be_written_stays(
    play, in_progress, tmp_path, monkeypatch, fault
):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    save = (tmp_path / "data/save/slots.bin").read_bytes()
    if fault == "a full disk":
        monkeypatch.setattr(os, "fsync", full)
    else:
        (tmp_path / "data/replaced").touch()
    for arguments in REPLACING:
        code, output, errors = play(arguments + " --record -", "A wait:1000")
        assert (code, output) == (1, "") and f"cannot write {KEPT}" in errors
        assert "is not replaced" in errors
    assert (tmp_path / "data/save/slots.bin").read_bytes() == save and not kept(tmp_path)
