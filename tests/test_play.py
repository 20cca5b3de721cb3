"""`patience play --keys`, on the real game."""

import os
import subprocess
import sys

import pytest
from PIL import Image

from patience.boards import BOARDS
from patience_tools.firmware.boardspecs import spec
from patience_tools.record import parse_record
from patience_tools.simulator.keyfile import read_keys
from saves import flipped, forged, newest_at

RECORD = "game calculation\ndeal 1\nrules free\nmoves s-w1 s-w2 s-w3\n"


@pytest.fixture
def play(patience):
    """Runs the command in a scratch folder, with the keys on standard input."""
    return lambda arguments, keys="": patience("play --data data --keys - " + arguments, keys)


@pytest.mark.parametrize(
    "board", [BOARDS[0], *(pytest.param(board, marks=pytest.mark.soak) for board in BOARDS[1:])]
)
def test_presses_make_moves_that_outlast_the_power_cut(play, board, tmp_path):
    start = f"calculation --deal 1 --rules free --board {board} --screenshot new/shot.png"
    assert play(start + " --record -", "A RIGHT A RIGHT A wait:1000") == (0, RECORD, "")
    image = Image.open(tmp_path / "new/shot.png")
    assert image.size == spec(board)["size"] and len(image.getcolors()) > 4
    assert play(f"--board {board} --record -") == (0, RECORD, "")


def test_an_opened_record_becomes_the_game_in_progress(play, tmp_path):
    (tmp_path / "game.txt").write_text(RECORD)
    assert play("--open game.txt") == (0, "", "")
    assert play("--record -") == (0, RECORD, "")
    assert play("--open game.txt --record game.txt", "B")[0] == 0
    assert parse_record((tmp_path / "game.txt").read_text()).move_count == 2


def test_a_game_alone_gets_a_random_deal_and_the_players_rules(play):
    sessions = [parse_record(play(f"hypotenuse --data {name} --record -")[1]) for name in "abc"]
    assert len({session.deal for session in sessions}) > 1
    assert all(session.strict for session in sessions)


def test_a_deal_may_be_written_as_in_pysolfc(play):
    record = "game hypotenuse\ndeal 123456\nrules free\n"
    assert play("Hypotenuse --deal MS123456 --rules FREE --record -") == (0, record, "")


def test_no_record_without_a_game_but_still_a_screenshot(play, tmp_path):
    code, _, errors = play("--record game.txt --screenshot shot.png")
    assert code == 1 and "no game was on the table" in errors
    assert (tmp_path / "shot.png").exists() and not (tmp_path / "game.txt").exists()


def test_key_files_as_people_type_them(tmp_path):
    (tmp_path / "keys").write_text("# open\r\na, Left\tWAIT:0500  # B\r\n\r\nstart", "utf-16")
    assert read_keys(str(tmp_path / "keys")) == ["A", "LEFT", 500, "START"]


@pytest.mark.parametrize(
    ("arguments", "keys", "words"),
    [
        ("calculation", "A\nA JUMP", "line 2: 'JUMP': not a button"),
        ("", "wait: 5", "'wait:': a wait is a whole number"),
        ("", "wait:-5", "a wait is a whole number"),
        ("", "wait:1.5", "a wait is a whole number"),
        ("", "wait:" + "9" * 5000, "the longest wait"),
        ("", "wait:" + "0" * 1_000_000 + "x", "a wait is a whole number"),
        ("--keys absent.txt", "", "cannot read absent.txt"),
        ("spider", "", "invalid choice"),
        ("calculation --deal 0", "", "from 1 to 999999"),
        ("calculation --deal 1000000", "", "from 1 to 999999"),
        ("--deal 5", "", "--deal needs a game"),
        ("--rules free", "", "--rules needs a game"),
        ("--board meowbit", "", "invalid choice"),
        ("calculation --open file", "", "give none with it"),
        ("--open -", "", "cannot both read"),
        ("--open file", "", "file, line 1"),
        ("--data file", "", "is a file, not a folder"),
        ("--record .", "", "is a folder"),
        ("--record file/game.txt", "", "cannot write file/game.txt"),
        ("--record out --screenshot out", "", "would overwrite"),
        ("--keys file --record file", "", "would overwrite"),
        ("--record data/save/slots.bin", "", "would overwrite"),
        ("--record data/replaced/calculation-1.txt", "", "records of replaced games"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_is_refused_before_anything_changes(play, tmp_path, arguments, keys, words):
    (tmp_path / "file").write_text("A")
    code, output, errors = play(arguments, keys)
    assert code and not output and words in errors
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_a_wrong_setting_is_named_and_fails_the_command(play, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/settings.toml").write_text('PATIENCE_DC = "GP40"')
    code, _, errors = play("calculation --board raspberry_pi_pico", "A")
    assert code == 1 and "PATIENCE_DC is GP40" in errors and "Traceback" not in errors


def test_going_straight_to_a_table_still_tells_of_a_damaged_or_newer_save(play, tmp_path):
    play("calculation --deal 1", "A wait:1000")
    file = tmp_path / "data/save/slots.bin"
    save = file.read_bytes()
    for spoilt, words in [
        (flipped(save, newest_at(save)), "the newest good one"),
        (b"rubbish" * 1000, "no good one"),
        (forged(save, newest_at(save), 4, b"\x04"), "this game is not saved"),
    ]:
        file.write_bytes(spoilt)
        code, _, errors = play("hypotenuse --deal 1", "UP wait:1000")
        assert code == 0 and words in errors
    assert file.read_bytes() == spoilt


def command(tmp_path, *arguments):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    return subprocess.run(
        [sys.executable, "-m", "patience_tools", "play", "--data", "data", *arguments],
        cwd=tmp_path,
        env={name: value for name, value in os.environ.items() if name not in hidden},
        input="A",
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_the_libraries_print_nothing(tmp_path):
    result = command(tmp_path, "calculation", "--keys", "-", "--screenshot", "shot.png")
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


@pytest.mark.skipif(
    sys.platform != "linux" or os.path.exists("/dev/dri"), reason="this PC can always open a window"
)
def test_without_a_display_it_names_keys(tmp_path):
    result = command(tmp_path, "calculation")
    assert result.returncode == 1 and result.stdout == ""
    assert result.stderr.count("\n") == 1 and "--keys" in result.stderr
    assert not (tmp_path / "data/save").exists()
