"""Folders that stand for drives, and a tiny game to install on them."""

import os
import zipfile
from unittest.mock import patch

import pytest

from patience_tools.cli import main
from patience_tools.install import volumes
from patience_tools.install.library import LIBRARY, library_files
from patience_tools.install.tree import write_tree

SMALL = {
    "boot.py": b"from patience.boot import claim_drive",
    "code.py": b"import patience",
    "selftest.mpy": b"C\6 test",
    "lib/patience/__init__.mpy": b"C\6 game",
    "lib/patience/data/art": bytes(3000),
}
SOURCE = {path.replace(".mpy", ".py"): content for path, content in SMALL.items()}
OUR_LIBRARY = library_files(bytecode=True)
OWNED = {
    "code.py": b"print('mine')",
    "._code.py": b"its attributes, on a Mac",
    "code.txt": b"print('also mine')",
    "selftest.py": b"print('my test')",
    "patience.py": b"# would hide ours",
    "lib/patience/__init__.py": b"# my own package",
}
THEIR_LIBRARY = {
    f"{LIBRARY}/__init__.mpy": b"C\6 LabelBase",
    f"{LIBRARY}/label.mpy": b"C\6 Label",
    f"{LIBRARY}/bitmap_label.mpy": b"C\6",
}
KEPT = {"settings.toml": b'KEY = "secret"\n', "lib/neopixel.mpy": b"C\6", "main.py": b"pass"}


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda file: None)
    monkeypatch.setattr("importlib.metadata.version", lambda package: "0")


def lock(monkeypatch):
    monkeypatch.setattr(volumes, "volume_of", lambda drive: volumes.Volume(2**21, 1024, True))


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


def run(command, arguments, tree=SMALL, source=SOURCE):
    trees = {"installed_tree": lambda: tree, "source_tree": lambda: source}
    with patch.multiple(f"patience_tools.commands.{command}", **trees):
        return main([command, *map(str, arguments)])


def unzip(drive, *options, **trees):
    target = drive.parent / "new" / "game.zip"
    assert install("--zip", target, *options, **trees) == 0
    with zipfile.ZipFile(target) as archive:
        archive.extractall(drive)


def install(*arguments, **trees):
    return run("install", arguments, **trees)


def uninstall(drive):
    return run("uninstall", [drive])
