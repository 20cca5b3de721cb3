"""Every command ends well when its streams, paths or workers fail, or at an early Ctrl-C."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from patience_tools import parallel
from patience_tools.errors import UserError

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a shell, links and signals")

RECORD = "game calculation\ndeal 1\nrules strict\n"
PLAY = f"play calculation --deal 1 --data data --keys {os.devnull}"


@pytest.fixture
def shell(tmp_path):
    """Runs Python, with the shell's redirections, in a folder that has game.txt."""
    (tmp_path / "game.txt").write_text(RECORD)

    def run(arguments, stdout=subprocess.PIPE):
        done = subprocess.run(
            ["sh", "-c", f'exec "$0" {arguments}', sys.executable],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUNBUFFERED": ""},
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            timeout=120,
            # A shell starts its background jobs deaf to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        return done.returncode, done.stdout, done.stderr

    return run


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("replay - <&-", "cannot read standard input: it is closed"),
        ("replay game.txt >&-", "cannot write standard output: it is closed"),
        ("hint game.txt 1<game.txt", "standard output: Bad file descriptor"),
    ],
)
def test_a_stream_that_is_needed_is_named(shell, arguments, message):
    expected = f"patience {arguments.split()[0]}: {message}\n"
    assert shell("-m patience_tools " + arguments) == (1, "", expected)


@pytest.mark.soak
@pytest.mark.parametrize("streams", ["<&- 2>&-", "2<game.txt"])
def test_answers_come_without_the_other_streams(shell, streams):
    code, output, _ = shell("-m patience_tools solve game.txt game.txt --seconds 600 " + streams)
    assert code == 0
    assert [json.loads(line)["result"] for line in output.splitlines()] == ["winnable"] * 2
    assert shell("-m patience_tools replay absent.txt " + streams) == (1, "", "")


def test_play_needs_no_stream(shell, tmp_path):
    assert shell(f"-m patience_tools {PLAY} --record new.txt <&- >&- 2>&-") == (0, "", "")
    assert (tmp_path / "new.txt").read_text() == RECORD


@pytest.mark.soak
def test_a_record_can_go_to_a_device(shell):
    assert shell(f"-m patience_tools {PLAY} --record /dev/stdout") == (0, RECORD, "")


@pytest.mark.soak
@pytest.mark.parametrize("arguments", ["replay game.txt", "solve game.txt game.txt --seconds 0.1"])
def test_a_broken_pipe_is_quiet(shell, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer) as pipe:
        assert shell("-m patience_tools " + arguments, pipe) == (1, None, "")


@pytest.mark.parametrize("path", ["loop", "loop/inside"])
@pytest.mark.parametrize(
    "arguments",
    [
        *("replay", "hint", "solve", "review", "autoplay calculation --deals 1 --out"),
        *(f"play --data data --keys - --{flag}" for flag in ("open", "keys", "data")),
        *(f"{PLAY} --{flag}" for flag in ("record", "screenshot")),
    ],
)
def test_a_loop_of_links_is_named(patience, tmp_path, arguments, path):
    (tmp_path / "loop").symlink_to("loop")
    code, output, errors = patience(f"{arguments} {path}")
    assert (code, output) == (1, "") and f"{path}: Too many levels of symbolic links" in errors
    assert os.listdir() == ["loop"]


@pytest.mark.soak
@pytest.mark.parametrize(
    ("arguments", "module"),
    [
        ("-m patience_tools replay game.txt", "argparse"),
        ("-m patience_tools replay game.txt", "importlib.metadata"),
        ("-m patience_tools " + PLAY, "displayio"),
        ("-m patience_tools.lists --out .", "tqdm"),
        ("-m patience_tools.games.calculation.training.train --out .", "tqdm"),
        ("-m patience_tools.games.hypotenuse.training.train --out weights", "tqdm"),
        (f"'{Path(__file__).parents[1] / 'tools/run.py'}' --version", "hashlib"),
    ],
    ids=lambda value: value[-24:],
)
def test_ctrl_c_during_an_import_is_quiet(shell, tmp_path, arguments, module):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\n"
        "def hook(event, details):\n"
        f"    if event == 'import' and details[0].startswith({module!r}):\n"
        "        os.kill(os.getpid(), 2)\n"
        "sys.addaudithook(hook)\n"
    )
    code, output, errors = shell(arguments)
    assert code in (130, -signal.SIGINT) and (output, errors) == ("", "")


@pytest.mark.soak
def test_workers_keep_the_order_and_outlast_a_ctrl_c_as_they_start(shell, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\nif '--multiprocessing-fork' in sys.argv: os.kill(os.getpid(), 2)\n"
    )
    program = "from patience_tools import parallel as p; p.cores = lambda: 3"
    answer = shell(f"""-c '{program}; print(*p.run_all(abs, range(-6, 0), ""))'""")
    assert answer[:2] == (0, "6 5 4 3 2 1\n")


@pytest.mark.soak
@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGTERM])
def test_a_dead_worker_is_reported_and_the_others_are_ended(monkeypatch, fate):
    monkeypatch.setattr(parallel, "cores", lambda: 2)
    # The first job stops its worker, like one that takes for ever.
    with pytest.raises(UserError, match="a worker process died"):
        list(parallel.run_all(signal.raise_signal, [signal.SIGSTOP, fate], "job"))
    assert not multiprocessing.active_children()


def test_bench_takes_its_parts_in_any_case(patience):
    code, _, errors = patience("bench --only HEAP --vm ./absent")
    assert code == 1 and "cannot run ./absent" in errors
