"""The drive gets back to how its owner had it, from any version and after any interruption."""

import errno
import itertools
import os
import shutil
import zipfile
import zlib
from functools import cache

import pytest

from drives import (
    KEPT,
    OUR_LIBRARY,
    OWNED,
    SMALL,
    SOURCE,
    THEIR_LIBRARY,
    contents,
    install,
    make_drive,
    quick,  # noqa: F401
    uninstall,
)
from patience_tools.install import drive as writer
from patience_tools.install.library import LIBRARY, library_files, licences
from patience_tools.install.plan import SAVE_FILE, SAVE_SIZE
from patience_tools.install.record import RECORD
from patience_tools.install.tree import write_tree


def state(drive):
    """Every file and folder, but for the saves."""
    folders = {p.relative_to(drive).as_posix(): None for p in drive.rglob("*") if p.is_dir()}
    return {p: data for p, data in (contents(drive) | folders).items() if not p.startswith("save")}


def released(theirs):
    """What version 0.1.0 left, having set these files aside."""
    stamp = b"# Stripped for the board by Pocket Patience's installer. Checksum %08x\n"
    modules = ["code", "selftest", "lib/patience/__init__", "lib/patience/ui/art"]
    modules += [f"{LIBRARY}/__init__", f"{LIBRARY}/label"]
    files = {f"{module}.py": stamp % zlib.crc32(b"0") + b"0" for module in modules}
    files |= {f"{LIBRARY}/LICENSE": licences()[:1110], SAVE_FILE: bytes(SAVE_SIZE)}
    return files | {f"set-aside/{path}": content for path, content in theirs.items()}


MINE = {"code.py": b"mine"} | THEIR_LIBRARY
# What the owner had, and what the installer meets.
DRIVES = {
    "bare": ({}, {}),
    "busy": (OWNED | KEPT, OWNED | KEPT),
    "released": (MINE | KEPT, released(MINE) | KEPT),
    "released, bare": (KEPT, released({}) | KEPT),
}
every_drive = pytest.mark.parametrize(
    ("owned", "met"),
    [
        pytest.param(*files, id=name, marks=() if name == "bare" else pytest.mark.soak)
        for name, files in DRIVES.items()
    ],
)


@pytest.mark.parametrize("owned", [OWNED, THEIR_LIBRARY, library_files(), {"set-aside/a": b""}])
@pytest.mark.parametrize("options", [[], ["--beside"], ["--source"]])
def test_only_the_saves_are_left(tmp_path, capsys, owned, options):
    before = state(make_drive(tmp_path, owned))
    install(tmp_path, *options, tree=SMALL | {"lib/patience/old.mpy": b"C"})
    install(tmp_path, *options, tree=SMALL | {"lib/patience/__init__.mpy": b"C newer"})
    write_tree({SAVE_FILE: b"games"}, tmp_path)
    assert uninstall(tmp_path) == 0
    assert state(tmp_path) == before
    assert contents(tmp_path)[SAVE_FILE] == b"games"
    assert uninstall(tmp_path) == 0
    assert "not installed" in capsys.readouterr().out
    assert state(tmp_path) == before


def test_an_upgrade_gives_the_owner_their_library_back(tmp_path):
    assert install(make_drive(tmp_path, released(MINE))) == 0
    files = contents(tmp_path)
    assert {path: files[path] for path in files if "display_text" in path} == THEIR_LIBRARY


def test_an_upgrade_frees_a_library_that_was_moved_back_by_hand(tmp_path):
    assert install(make_drive(tmp_path, released({}) | THEIR_LIBRARY)) == 0
    assert {path for path in contents(tmp_path) if LIBRARY in path} == set(THEIR_LIBRARY)


def test_an_upgrade_makes_a_cut_down_library_whole(tmp_path):
    assert install(make_drive(tmp_path, released({}))) == 0
    assert OUR_LIBRARY.items() <= contents(tmp_path).items()
    assert {path for path in contents(tmp_path) if path.endswith(".py")} == {"boot.py", "code.py"}


def test_a_copy_of_the_repository_is_set_aside_and_put_back(tmp_path):
    copy = SOURCE | {"lib/patience/rules/interface.py": b"# never installed"}
    before = state(make_drive(tmp_path, copy))
    assert install(tmp_path) == 0
    assert not list(tmp_path.glob("lib/**/*.py"))
    assert uninstall(tmp_path) == 0
    assert state(tmp_path) == before


def test_a_library_that_will_not_do_is_given_back_too(tmp_path, capsys):
    theirs = {f"{LIBRARY}/label.mpy": b"C\5"}
    assert install(make_drive(tmp_path, released(theirs))) == 0
    assert theirs.items() <= contents(tmp_path).items()
    assert "does without it" in capsys.readouterr().out


def test_later_changes_are_kept(tmp_path, capsys):
    install(make_drive(tmp_path, OWNED))
    later = {"code.py": b"new program", f"{LIBRARY}/label.py": b"# patched"}
    inside = {"lib/patience/data/art": b"my art", "lib/patience/mod.py": b"my mod"}
    write_tree(later | inside, tmp_path)
    assert uninstall(tmp_path) == 0
    files = contents(tmp_path)
    assert (OUR_LIBRARY | later).items() <= files.items()
    assert contents(tmp_path / "set-aside/changed") == inside
    assert files["set-aside/code.py"] == OWNED["code.py"]
    assert files["lib/patience/__init__.py"] == OWNED["lib/patience/__init__.py"]
    assert "code.py stays" in capsys.readouterr().out


@pytest.mark.parametrize("options", [[], ["--source"]])
def test_it_manages_without_its_record(tmp_path, options):
    before = state(make_drive(tmp_path, OWNED | THEIR_LIBRARY))
    install(tmp_path, *options)
    (tmp_path / RECORD).unlink()
    assert uninstall(tmp_path) == 0
    assert state(tmp_path) == before


def test_a_zip_is_removed(tmp_path):
    drive = make_drive(tmp_path / "drive", KEPT)
    before = state(drive)
    install("--zip", tmp_path / "game.zip", tree=SMALL | {"lib/patience/__init__.mpy": b"old"})
    with zipfile.ZipFile(tmp_path / "game.zip") as archive:
        archive.extractall(drive)
    assert uninstall(drive) == 0
    assert state(drive) == before


@cache
def short_library(bytecode):
    files = library_files(bytecode)
    return {path: files[path] for path in files if "/label" in path or "ticks" in path}


@pytest.fixture
def cuts(tmp_path, monkeypatch):
    """Yields a drive for each point at which a command can be cut off, the last run whole."""
    left = -1

    def fragile(act, on_cut=lambda *args: None):
        def wrapper(*args):
            nonlocal left
            left -= 1
            if left == -1:
                on_cut(*args)
                raise OSError(errno.EIO, "unplugged")
            return act(*args)

        return wrapper

    write = writer._write
    half = fragile(write, lambda place, mode, data: write(place, mode, data[: len(data) // 2]))
    monkeypatch.setattr(writer, "_write", half)
    # A write has its own two points, so the other steps get one each.
    take, fragile_take = writer._take, fragile(writer._take)
    monkeypatch.setattr(
        writer, "_take", lambda drive, step: (take if step.content else fragile_take)(drive, step)
    )
    monkeypatch.setattr(os, "replace", fragile(os.replace))
    monkeypatch.setattr("patience_tools.install.library.library_files", short_library)

    def drives(command, files):
        nonlocal left
        for point in itertools.count():
            drive = make_drive(tmp_path / f"{command.__name__}{point}", files)
            left = point
            failed = command(drive)
            left = -1
            yield drive
            if not failed:
                assert point > 5
                return

    return drives


@every_drive
def test_a_cut_install_can_be_finished_or_undone(tmp_path, capsys, cuts, owned, met):
    install(make_drive(tmp_path / "whole", met))
    whole, before = state(tmp_path / "whole"), state(make_drive(tmp_path / "before", owned))
    for drive in cuts(install, met):
        twin = shutil.copytree(drive, drive.with_suffix(".twin"))
        capsys.readouterr()
        assert install(drive) == 0
        assert state(drive) == whole
        assert ("set-aside/code.py" in capsys.readouterr().out) == ("code.py" in owned)
        assert uninstall(twin) == 0
        assert state(twin) == before


@pytest.mark.soak
def test_install_finishes_a_cut_change_of_form(tmp_path, cuts):
    install(make_drive(tmp_path / "whole"), "--source")
    met = contents(tmp_path / "whole")
    install(tmp_path / "whole")
    for drive in cuts(install, met):
        assert install(drive) == 0
        assert state(drive) == state(tmp_path / "whole")


def test_a_cut_install_says_where_code_py_went(capsys, cuts):
    for drive in cuts(install, OWNED):
        said = "Your code.py is now set-aside/code.py" in capsys.readouterr().out
        assert contents(drive)["set-aside/code.py" if said else "code.py"] == OWNED["code.py"]


@every_drive
def test_uninstall_finishes_a_cut_uninstall(tmp_path, cuts, owned, met):
    if SAVE_FILE not in met:
        install(make_drive(tmp_path / "whole", met))
        met = contents(tmp_path / "whole")
    for drive in cuts(uninstall, met):
        assert uninstall(drive) == 0
        assert state(drive) == state(make_drive(tmp_path / "before", owned))
