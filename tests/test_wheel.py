"""A wheel has all that the commands need outside the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from patience_tools.install.archive import zip_tree
from patience_tools.install.tree import installed_tree
from patience_tools.web.build import page

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (file,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(file) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def patience(site, *arguments, keys=""):
    start = (
        "import sys, patience, patience_tools.cli as cli\n"
        f"assert patience.__file__.startswith({str(site)!r}), patience.__file__\n"
        f"assert cli.__file__.startswith({str(site)!r}), cli.__file__\n"
        "sys.exit(cli.main())"
    )
    result = subprocess.run(
        [sys.executable, "-c", start, *arguments],
        cwd=site.parent,
        env=os.environ | {"PYTHONPATH": str(site)},
        input=keys,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr


def test_no_file_of_either_package_is_left_out(unpacked):
    missing = [
        path
        for package in (ROOT / "lib/patience", ROOT / "tools/patience_tools")
        for path in package.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
        if not (unpacked / path.relative_to(package.parent)).exists()
    ]
    assert missing == []


@pytest.mark.soak
def test_it_installs_the_same_tree(unpacked):
    patience(unpacked, "install", "--zip", "game.zip")
    expected = zip_tree(installed_tree())
    with zipfile.ZipFile(unpacked.parent / "game.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == expected


@pytest.mark.soak
@pytest.mark.needs("npm")
def test_it_writes_the_same_page(unpacked):
    patience(unpacked, "web")
    assert (unpacked.parent / "patience.html").read_bytes() == page()
    assert len(page()) < 1_000_000


@pytest.mark.soak
def test_it_plays(unpacked):
    options = ["--deal", "1", "--data", "data", "--keys", "-", "--record", "game.txt"]
    patience(unpacked, "play", "calculation", *options, keys="A wait:500")
    assert "calculation" in (unpacked.parent / "game.txt").read_text()
