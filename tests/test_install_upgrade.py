"""An upgrade that stops half way says to install again, and never runs a mixture."""

import pytest

from drives import contents, install, make_drive, quick  # noqa: F401
from patience.boards import BOARDS
from patience_tools.install.plan import plan_install
from patience_tools.install.tree import PACKAGE, installed_tree, source_tree
from patience_tools.smallvm.machine import Machine, start

STAGE = f"{PACKAGE}/drawing/stage."
# The crash screen prints its words when it cannot draw them.
SHOW = """
import traceback, patience.crash
patience.crash.Group = None
traceback.print_exception = lambda error: None
class time:
    sleep = lambda seconds: sys.exit(0)
sys.modules["time"] = time
exec(open("code.py").read(), {"__name__": "__main__"})
"""


def package(files):
    return {path: data for path, data in files.items() if path.startswith(PACKAGE)}


def changed(tree):
    return dict.fromkeys(tree, b"older") | {f"{PACKAGE}/gone.mpy": b"older"}


def states(drive, old, new):
    """The drive's files before an upgrade, and after each of its steps."""
    assert install(make_drive(drive), tree=old) == 0
    files = contents(drive)
    yield dict(files)
    for step in plan_install(drive, new).steps:
        if step.action == "write":
            files[step.path] = step.content
        else:
            files.pop(step.path, None)
        yield dict(files)


@pytest.mark.parametrize(
    "older",
    [
        changed,
        lambda tree: source_tree(),
        lambda tree: tree | {f"{PACKAGE}/app.mpy": b"older"},
        lambda tree: tree | {f"{PACKAGE}/gone.mpy": b"older"},
    ],
)
def test_a_mixture_lacks_the_first_import(tmp_path, older):
    new = installed_tree()
    first, *rest, last = states(tmp_path, older(new), new)
    assert package(last) == package(new)
    mixtures = [files for files in rest if package(files) not in (package(first), package(new))]
    assert mixtures
    for files in mixtures:
        assert not [path for path in files if path.startswith(STAGE)]
        assert files["code.py"] == new["code.py"]


@pytest.mark.needs("micropython")
@pytest.mark.parametrize(
    "board", [BOARDS[0], *(pytest.param(name, marks=pytest.mark.soak) for name in BOARDS[1:])]
)
def test_the_first_files_written_are_enough_to_say_so(tmp_path, board):
    new = installed_tree()
    main = f"{PACKAGE}/main.mpy"
    files = next(each for each in states(tmp_path, changed(new), new) if each[main] == new[main])
    assert files[f"{PACKAGE}/ui/shell.mpy"] == b"older"
    machine = Machine("micropython", files)
    with machine.folder(start(board, strict=True) + SHOW, [], b"") as drive:
        assert "Install the game again" in machine._execute(drive, 2**21)
