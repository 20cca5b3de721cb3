"""`patience install`, on folders that stand for drives."""

import errno
import os
import zipfile

import pytest

from patience.boards import BOARDS
from patience_tools.cli import main
from patience_tools.errors import UserError
from patience_tools.install import drive as writer
from patience_tools.install import volumes
from patience_tools.install.bootout import read_firmware
from patience_tools.install.plan import SAVE_FILE, SAVE_SIZE, FillSave, plan, room_needed
from patience_tools.install.tree import LIBRARY, installed_tree, shrink, write_tree

TREE = installed_tree()
SMALL = shrink(
    {
        "code.py": b"import patience",
        "selftest.py": b"print(1)",
        "lib/patience/__init__.py": b"x = 2",
        "lib/patience/data/art": bytes(3000),
        f"{LIBRARY}/LICENSE": b"MIT",
        f"{LIBRARY}/label.py": b"y = 3",
    }
)
OWNED = {
    "code.py": b"print('mine')",
    "code.txt": b"print('also mine')",
    "selftest.py": b"print('my test')",
    f"{LIBRARY}/label.mpy": b"C\x06 their label",
    "adafruit_display_text/__init__.py": b"# would hide ours",
}
KEPT = {"settings.toml": b'KEY = "secret"\n', "lib/neopixel.mpy": b"C\x06", "main.py": b"pass"}


def boot_out(version="9.2.9", board="pybadge"):
    return (
        f"Adafruit CircuitPython {version} on 2025-09-07; Adafruit Pybadge with samd51j19\r\n"
        f"Board ID:{board}\r\nUID:0123456789ABCDEF\r\n"
    ).encode()


def make_drive(folder, files=None):
    write_tree({"boot_out.txt": boot_out()} | (files or {}), folder)
    return folder


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda file: None)
    monkeypatch.setattr("patience_tools.commands.install.installed_tree", lambda: TREE)


def test_a_fresh_drive_gets_the_tree_and_a_blank_save(tmp_path, capsys):
    make_drive(tmp_path, KEPT)
    assert main(["install", str(tmp_path)]) == 0
    extras = {"boot_out.txt": boot_out(), SAVE_FILE: bytes(266_240)}
    assert contents(tmp_path) == TREE | KEPT | extras
    assert "Eject" in capsys.readouterr().out
    assert main(["install", str(tmp_path)]) == 0
    assert "up to date" in capsys.readouterr().out


def test_the_tree_is_small_and_has_the_licence():
    assert sum(-(-len(content) // 1024) for content in TREE.values()) < 600
    assert b"Permission is hereby granted" in TREE[f"{LIBRARY}/LICENSE"]
    assert b"SPDX-FileCopyrightText" in TREE[f"{LIBRARY}/label.py"]
    assert not [path for path in TREE if "interface" in path or "pycache" in path]


def test_the_save_comes_first_and_code_last(tmp_path):
    steps = plan(make_drive(tmp_path, OWNED), TREE)
    assert (steps[0], steps[-1].path) == (FillSave(SAVE_FILE, SAVE_SIZE), "code.py")


def test_owners_files_are_set_aside_and_never_overwritten(tmp_path):
    writer.install(make_drive(tmp_path, OWNED), SMALL)
    edited = SMALL["code.py"] + b"print('my edit')\n"
    write_tree({"code.py": edited, "code.txt": b"second"}, tmp_path)
    writer.install(tmp_path, SMALL)
    later = {"code-2.py": edited, "code-2.txt": b"second"}
    assert contents(tmp_path / "set-aside") == OWNED | later
    assert not (tmp_path / "code.txt").exists()
    assert plan(tmp_path, SMALL) == []


def test_an_upgrade_keeps_the_save_and_removes_only_its_own_stale_files(tmp_path):
    old = SMALL | shrink({"code.py": b"old = 1", f"{LIBRARY}/gone.py": b"z = 1"})
    old |= {"lib/patience/was/here.py": b"", "lib/patience/__init__.mpy": b"C"}
    old |= {"lib/patience/._art": b"", SAVE_FILE: b"\x07" * SAVE_SIZE}
    steps = writer.install(make_drive(tmp_path, old | KEPT), SMALL)
    extras = {"boot_out.txt": boot_out(), SAVE_FILE: old[SAVE_FILE]}
    assert contents(tmp_path) == SMALL | KEPT | extras
    assert not (tmp_path / "lib/patience/was").exists()
    assert [step.path for step in steps if step.path in SMALL] == ["code.py"]


def test_it_finishes_after_an_interruption_at_any_point(tmp_path, monkeypatch):
    before = OWNED | KEPT | {"lib/patience/was/here.py": b"", "lib/patience/__init__.py": b"old"}
    writer.install(make_drive(tmp_path / "whole", before), SMALL)
    left = 0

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
    monkeypatch.setattr(writer, "_take", fragile(writer._take))
    monkeypatch.setattr(os, "replace", fragile(os.replace))
    for point in range(100):
        drive = make_drive(tmp_path / str(point), before)
        left = point
        try:
            writer.install(drive, SMALL)
            break
        except UserError as error:
            assert "again" in str(error)
        assert contents(drive).get("code.py") != SMALL["code.py"]
        writer.install(drive, SMALL)
        assert contents(drive) == contents(tmp_path / "whole")
    assert 25 < point < 99


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "no boot_out.txt"),
        ({"INFO_UF2.TXT": b"UF2 Bootloader"}, "bootloader"),
        ({"boot_out.txt": b""}, "no CircuitPython version"),
        ({"boot_out.txt": bytes(range(256))}, "no CircuitPython version"),
        ({"boot_out.txt": boot_out().split(b"\r")[0]}, "no Board ID"),
        ({"boot_out.txt": boot_out("8.2.10")}, "8.2.10 is not supported"),
        ({"boot_out.txt": boot_out("9.1.4")}, "9.1.4 is not supported"),
        ({"boot_out.txt": boot_out("11.0.0")}, "11.0.0 is not supported"),
        ({"boot_out.txt": boot_out(board="raspberry_pi_pico_w")}, "pico_w' is not supported"),
        ({"boot_out.txt": boot_out(), "lib": b"a file"}, "in the way"),
        ({"boot_out.txt": boot_out(), f"{SAVE_FILE}/x": b""}, "in the way"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(tmp_path, capsys, files, cause):
    write_tree(files | {"code.py": b"mine"}, tmp_path)
    assert main(["install", str(tmp_path)]) == 1
    assert cause in capsys.readouterr().err
    assert contents(tmp_path) == files | {"code.py": b"mine"}


@pytest.mark.parametrize(
    ("volume", "cause"),
    [
        (volumes.Volume(2_000_000, 1024, read_only=True), "press its reset"),
        # The bytes would fit, but not in whole clusters.
        (volumes.Volume(SAVE_SIZE + sum(map(len, TREE.values())) + 4096, 4096, False), "too full"),
    ],
)
def test_a_full_or_read_only_drive_is_refused(tmp_path, capsys, monkeypatch, volume, cause):
    before = contents(make_drive(tmp_path, OWNED))
    monkeypatch.setattr(volumes, "volume_of", lambda drive: volume)
    assert main(["install", str(tmp_path)]) == 1
    assert cause in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_an_upgrade_needs_room_only_for_what_changes(tmp_path):
    writer.install(make_drive(tmp_path), SMALL)
    steps = plan(tmp_path, SMALL | {"lib/patience/data/art": b"\x01" * 3000})
    assert room_needed(tmp_path, steps, 1024) == 3 * 1024


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("version", ["9.2.0", "10.2.1", "10.3.0-alpha.4-12-gcd3da4a5-dirty"])
def test_supported_firmware_is_read(tmp_path, board, version):
    firmware = read_firmware(make_drive(tmp_path, {"boot_out.txt": boot_out(version, board)}))
    assert (firmware.board, firmware.version) == (board, version)


@pytest.mark.parametrize(
    "data",
    [
        boot_out().replace(b"\r\n", b"\n"),
        boot_out().replace(b"\r\n", b"\r"),
        boot_out().replace(b"ID:p", b"ID: p"),
        boot_out().decode().encode("utf-8-sig"),
        boot_out().decode().encode("utf-16"),
        boot_out() + b"boot.py output:\r\nBoard ID:other \xff\xfe",
    ],
)
def test_boot_out_is_read_in_any_form(tmp_path, data):
    assert read_firmware(make_drive(tmp_path, {"boot_out.txt": data})).board == "pybadge"


@pytest.mark.parametrize(
    ("system", "first", "second"),
    [
        ("linux", "media/ann/CIRCUITPY", "run/media/ann/CIRCUITPY1"),
        ("linux", "home/ann/my board", "mnt/d"),
        ("darwin", "Volumes/CIRCUITPY", "Volumes/CIRCUITPY 1"),
        ("win32", "E:", "F:"),
    ],
)
@pytest.mark.skipif(os.name == "nt", reason="real drive letters cannot be put in a folder")
def test_the_drive_is_found(tmp_path, system, first, second):
    mounts = b"/dev/sdb1 /home/ann/my\\040board vfat rw 0 0\n/dev/sda1 /boot vfat rw 0 0\n"
    write_tree({"proc/mounts": mounts, "Volumes/Photos/a.jpg": b""}, tmp_path)
    with pytest.raises(UserError, match="found no CIRCUITPY"):
        volumes.find_drive(system, tmp_path)
    drive = make_drive(tmp_path / first)
    assert volumes.find_drive(system, tmp_path) == drive.resolve()
    make_drive(tmp_path / second)
    with pytest.raises(UserError, match="several"):
        volumes.find_drive(system, tmp_path)


def test_the_zip_has_the_tree_and_no_save(tmp_path):
    target = tmp_path / "new" / "game.zip"
    assert main(["install", "--zip", str(target)]) == 0
    with zipfile.ZipFile(target) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == TREE
