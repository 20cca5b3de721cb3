"""`patience play --record` keeps what the board forgets, and never spoils the old file."""

import errno
import os

import pytest

from games import WINS, session_of
from patience.games.hypotenuse.rules import DEAL
from patience_tools import transcript
from patience_tools.notation import move_text
from patience_tools.record import format_record, parse_whole
from patience_tools.simulator import Machine
from saves import played, shuffled_about

WIN = next(win for win in WINS if win["game"] == "hypotenuse")


def long_game(count, wander=1):
    session = session_of(WIN, 60)
    text = format_record(session)
    for move in shuffled_about(session, count - 60, seed=1, wander=wander):
        text += f"moves {move_text('hypotenuse', move)}\n"
    return text


@pytest.fixture
def play(patience):
    return lambda arguments, keys="": patience("play --data data --keys - " + arguments, keys)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "game.txt").write_text(long_game(3000))
    return tmp_path / "game.txt"


def moves_in(file):
    return parse_whole(file.read_text()).moves


def test_playing_on_keeps_every_move_and_comment(play, file):
    file.write_text(file.read_text() + "# Zoë's game\n", "utf-8")
    before = parse_whole(file.read_text("utf-8"))
    # Select deals.
    assert play("--open game.txt --record game.txt", "SELECT wait:2000") == (0, "", "")
    after = parse_whole(file.read_text("utf-8"))
    assert after.moves == [*before.moves, DEAL]
    assert after.comments == ["# Zoë's game"]


def test_a_resumed_game_gets_its_oldest_moves_from_the_file(play, file):
    before = moves_in(file)
    play("--open game.txt")
    assert play("--record game.txt", "B") == (0, "", "")
    assert moves_in(file) == before[:-1]


def test_more_new_moves_than_the_board_remembers(tmp_path):
    wanted = parse_whole(long_game(3000, wander=0)).moves
    opened = parse_whole(format_record(session_of(WIN, 60)))
    kept = transcript.Transcript(str(tmp_path / "game.txt"), opened)
    with Machine(draw=False) as machine:
        machine.boot()
        machine.begin(opened.session)
        kept.follow(machine)
        for number, move in enumerate(wanted[60:]):
            played(machine).play(move)
            if number % 100 == 0:
                machine.wait(1000)
        assert kept.write(played(machine))
    assert moves_in(tmp_path / "game.txt") == wanted


def test_a_record_from_the_save_alone_says_that_it_is_cut_short(play, file):
    file.write_text(long_game(5000, wander=0))
    assert play("--open game.txt") == (0, "", "")
    code, record, errors = play("--record -")
    assert code == 0 and "cut short" in errors and "# Cut short" in record
    assert parse_whole(record).session.position == parse_whole(file.read_text()).session.position


def test_a_record_that_is_cut_short_never_drops_the_files_moves(play, file):
    play("--open game.txt")
    file.write_text(text := long_game(1500))
    code, _, errors = play("--record game.txt")
    assert code == 1 and "game.txt is left alone" in errors and file.read_text() == text


def test_a_record_is_not_replaced_with_one_too_large_to_read(play, file, monkeypatch):
    monkeypatch.setattr(transcript, "LIMIT", 10_000)
    text = file.read_text()
    code, _, errors = play("--open game.txt --record game.txt")
    assert code == 1 and "over 1 MB" in errors and file.read_text() == text


def test_a_failed_write_leaves_the_old_file(play, file, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file.write_text(text := long_game(100))
    play("--open game.txt")  # the save file exists from here on, and needs no fsync
    monkeypatch.setattr(os, "fsync", full)
    code, _, errors = play("--open game.txt --record game.txt")
    assert (code, errors) == (1, "patience play: cannot write game.txt: No space left on device\n")
    assert file.read_text() == text and sorted(os.listdir()) == ["data", "game.txt"]


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_a_link_stays_a_link_and_the_file_keeps_its_mode(play, file, tmp_path):
    file.chmod(0o600)
    (tmp_path / "link").symlink_to(file)
    assert play("--open link --record link", "B")[0] == 0
    assert (tmp_path / "link").is_symlink() and file.stat().st_mode & 0o777 == 0o600
    assert len(moves_in(file)) == 2999
