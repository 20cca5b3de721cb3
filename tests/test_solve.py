"""`patience solve`, as a user runs it."""

import json
import os
import signal
import subprocess
import sys

import pytest

from games import WINS, records, session_of
from patience import GAMES
from patience.rules import WON
from patience.session import Session
from patience_tools.cli import main
from patience_tools.notation import parse_move
from patience_tools.record import format_record


def written(folder, sessions):
    paths = [folder / f"{number}.txt" for number in range(len(sessions))]
    for path, session in zip(paths, sessions, strict=True):
        path.write_text(format_record(session))
    return [str(path) for path in paths]


def answers(capsys, *arguments):
    assert main(["solve", *arguments]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_answers_come_in_the_order_given_and_their_moves_win(tmp_path, capsys):
    sessions = [Session("hypotenuse", 3), Session("calculation", 1)]
    sessions += [session_of(game, len(game["moves"].split()) - 20) for game in WINS]
    lines = answers(capsys, *written(tmp_path, sessions), "--seconds", "600")
    for session, line in zip(sessions, lines, strict=True):
        assert line["result"] == "winnable"
        for text in line["moves"]:
            session.play(parse_move(session.rules.NAME, text))
        assert session.status() == WON


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(("status", "result"), [("won", "winnable"), ("lost", "unwinnable")])
def test_a_finished_game_has_no_further_moves(tmp_path, capsys, name, status, result):
    paths = written(tmp_path, records(name, status)[:1])
    assert answers(capsys, *paths) == [{"result": result, "moves": []}]


@pytest.mark.parametrize("name", GAMES)
def test_too_little_time_is_unknown(tmp_path, capsys, name):
    paths = written(tmp_path, [Session(name, 2)])
    assert answers(capsys, *paths, "--seconds", "1e-9") == [{"result": "unknown", "moves": []}]


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "1e999", "ten", ""])
def test_bad_seconds_get_one_message(tmp_path, capsys, seconds):
    paths = written(tmp_path, [Session("hypotenuse", 2)])
    assert main(["solve", *paths, "--seconds", seconds]) == 1
    out, err = capsys.readouterr()
    assert not out and err.count("\n") == 1 and "above 0" in err


def test_one_bad_record_stops_it_before_any_answer(tmp_path, capsys):
    paths = written(tmp_path, [Session("hypotenuse", 2)])
    assert main(["solve", *paths, str(tmp_path / "missing.txt")]) == 1
    out, err = capsys.readouterr()
    assert not out and "missing.txt" in err


def test_it_needs_neither_numpy_nor_numba(tmp_path):
    program = (
        "import sys; sys.modules.update(numpy=None, numba=None)\n"
        "from patience_tools.cli import main; sys.exit(main(['solve', '-', '--seconds', '600']))"
    )
    record = "game hypotenuse\ndeal 2\n"
    done = subprocess.run(
        [sys.executable, "-c", program], input=record, capture_output=True, text=True, cwd=tmp_path
    )
    assert json.loads(done.stdout)["result"] == "winnable"


@pytest.mark.skipif(os.name != "posix", reason="signals a process group, as a terminal does")
def test_ctrl_c_ends_it_quietly(tmp_path):
    paths = written(tmp_path, [Session("hypotenuse", deal) for deal in (2, *range(1, 60))])
    with subprocess.Popen(
        [sys.executable, "-m", "patience_tools", "solve", *paths, "--seconds", "600"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        cwd=tmp_path,
        start_new_session=True,
        # A shell starts its background jobs deaf to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert json.loads(process.stdout.readline())["result"] == "winnable"
        os.killpg(process.pid, signal.SIGINT)
        # This returns only when the workers, which share the pipes, have ended too.
        _, err = process.communicate()
    assert process.returncode == 130 and "Traceback" not in err
