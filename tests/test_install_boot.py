"""What `install` and `uninstall` do with boot.py and boot_out.txt, and say about a locked drive."""

import textwrap

import pytest

from drives import (
    SMALL,
    boot_out,
    contents,
    install,
    lock,
    make_drive,
    quick,  # noqa: F401
    uninstall,
    unzip,
)
from patience.boards import BOARDS
from patience_tools import paths
from patience_tools.firmware.boardspecs import spec
from patience_tools.install.archive import README
from patience_tools.install.bootfile import LINES, claims_drive
from patience_tools.install.tree import installed_tree, source_tree, write_tree

HEADING = b"boot.py output:\r\n"
THEIRS = b"import usb_cdc\nusb_cdc.enable(data=True)\n"
WITH_LINES = THEIRS + textwrap.dedent(LINES).encode()
RADIO = boot_out("10.2.1", "raspberry_pi_pico_w") + b"MAC:28:CD:C1:00:00:0F\r\n"


def boot_files(drive):
    return {path: data for path, data in contents(drive).items() if path.startswith("boot")}


def test_both_trees_have_boot_py_as_written():
    assert source_tree()["boot.py"] == installed_tree()["boot.py"] == paths.BOOT_PY.read_bytes()
    assert claims_drive(source_tree())


@pytest.mark.parametrize(
    ("header", "met", "heading"),
    [
        (boot_out(), b"", HEADING),
        (RADIO, b"", HEADING),
        (boot_out(), HEADING + b"from a boot.py that has gone\r\n", HEADING),
        (boot_out(), b"boot.txt output:\r\n", HEADING),
        (boot_out(), b"boot.py Ausgabe:\r\n", b"boot.py Ausgabe:\r\n"),
    ],
)
def test_the_firmware_finds_boot_out_as_it_would_write_it(tmp_path, capsys, header, met, heading):
    make_drive(tmp_path, {"boot_out.txt": header + met})
    for _ in range(2):
        assert install(tmp_path) == 0
        assert boot_files(tmp_path) == {
            "boot.py": SMALL["boot.py"],
            "boot_out.txt": header + heading,
        }
    said = capsys.readouterr().out
    assert "up to date" in said and LINES not in said
    assert uninstall(tmp_path) == 0
    assert boot_files(tmp_path) == {"boot_out.txt": header}


@pytest.mark.parametrize(
    "data",
    [
        boot_out().replace(b"\r\n", b"\n"),
        boot_out().decode().encode("utf-16"),
        boot_out()[:-2],
        boot_out() + b"Something new\r\n",
    ],
)
def test_a_boot_out_that_cannot_be_predicted_is_left(tmp_path, data):
    make_drive(tmp_path, {"boot_out.txt": data})
    for command in (install, uninstall):
        assert command(tmp_path) == 0
        assert contents(tmp_path)["boot_out.txt"] == data


@pytest.mark.parametrize("options", [[], ["--beside"]])
@pytest.mark.parametrize(
    ("name", "program", "advice"),
    [
        ("boot.py", THEIRS, "at the end of your boot.py"),
        ("boot.py", b"", "at the end of your boot.py"),
        ("boot.py", b"# from patience.boot import claim_drive", "at the end of your boot.py"),
        ("boot.txt", THEIRS, "rename your boot.txt"),
        ("boot.txt", WITH_LINES, "rename your boot.txt"),
        ("boot.py", WITH_LINES, None),
        ("boot.py", b"# caf\xe9\r\n" + WITH_LINES.replace(b"\n", b"\r\n"), None),
    ],
)
def test_the_owners_boot_file_stays(tmp_path, capsys, options, name, program, advice):
    theirs = {name: program, "boot_out.txt": boot_out() + HEADING + b"hello\r\n"}
    assert install(make_drive(tmp_path, theirs), *options) == 0
    said = capsys.readouterr().out
    assert (advice in said and LINES in said) if advice else LINES not in said
    assert ("hold Select" in said) == (not advice)
    assert boot_files(tmp_path) == theirs
    assert uninstall(tmp_path) == 0
    assert ("can go" in capsys.readouterr().out) == (not advice)
    assert boot_files(tmp_path) == theirs


def test_ours_is_upgraded_until_the_owner_edits_it(tmp_path):
    install(make_drive(tmp_path), tree=SMALL | {"boot.py": b"old"})
    install(tmp_path)
    assert contents(tmp_path)["boot.py"] == SMALL["boot.py"]
    write_tree({"boot.py": SMALL["boot.py"] + b"\nmine()"}, tmp_path)
    before = boot_files(tmp_path)
    for command in (install, uninstall):
        assert command(tmp_path) == 0
        assert boot_files(tmp_path) == before


def test_ours_does_not_hide_a_later_boot_txt(tmp_path):
    install(make_drive(tmp_path))
    write_tree({"boot.txt": THEIRS}, tmp_path)
    assert install(tmp_path) == 0
    assert boot_files(tmp_path).keys() == {"boot.txt", "boot_out.txt"}


def test_beside_takes_ours_away(tmp_path, capsys):
    install(make_drive(tmp_path))
    assert install(tmp_path, "--beside") == 0
    assert boot_files(tmp_path) == {"boot_out.txt": boot_out()}
    assert f"make a boot.py with these lines:\n{LINES}" in capsys.readouterr().out


@pytest.mark.parametrize("options", [[], ["--beside"]])
def test_the_zip_has_it_unless_beside(tmp_path, options):
    unzip(tmp_path / "drive", *options)
    files = contents(tmp_path / "drive")
    assert files.get("boot.py") == (None if options else SMALL["boot.py"])
    assert " ".join(LINES.split()) in " ".join(files[README].decode().split())


@pytest.mark.parametrize("board", BOARDS)
def test_the_way_to_free_the_drive_fits_the_board(tmp_path, capsys, monkeypatch, board):
    install(make_drive(tmp_path, {"boot_out.txt": boot_out(board=board)}))
    messages, before = [capsys.readouterr().out], contents(tmp_path)
    lock(monkeypatch)
    for failed in (lambda: install(tmp_path, "--source"), lambda: uninstall(tmp_path)):
        assert failed() == 1
        messages.append(capsys.readouterr().err)
    for message in messages:
        assert "hold {select} on the board, {restart}".format(**spec(board)) in message
        assert "Drive to computer" in message
        assert ("press reset" in message) == (board in ("pybadge", "pygamer"))
    assert contents(tmp_path) == before


@pytest.mark.parametrize("board", ["pybadge", "raspberry_pi_pico"])
@pytest.mark.parametrize(
    ("files", "blamed", "spared"),
    [
        ({"lib/patience/__init__.mpy": b""}, "The game holds", "boot.py"),
        ({}, "A program on the board", "game"),
        (SMALL | {"boot.py": b"storage.remount('/', False)"}, "Your boot.py locks", "game"),
        (SMALL | {"boot.py": b"# remount\n" + WITH_LINES}, "hold Select", "safe mode"),
        ({"boot.txt": b"import logger"}, "your boot.txt may", "game"),
    ],
)
def test_a_locked_drive_names_what_locks_it(
    tmp_path, capsys, monkeypatch, board, files, blamed, spared
):
    before = contents(make_drive(tmp_path, files | {"boot_out.txt": boot_out(board=board)}))
    lock(monkeypatch)
    assert install(tmp_path) == 1
    error = capsys.readouterr().err.partition("read-only")[2]
    assert blamed in error and spared not in error
    assert ("press reset" in error) == (board == "pybadge")
    assert contents(tmp_path) == before


def test_uninstall_advises_a_board_that_it_cannot_name(tmp_path, capsys, monkeypatch):
    install(make_drive(tmp_path))
    write_tree({"boot_out.txt": b""}, tmp_path)
    lock(monkeypatch)
    assert uninstall(tmp_path) == 1
    assert "hold Select on the board, restart it" in capsys.readouterr().err
