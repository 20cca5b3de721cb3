"""Runs commands for tests, and skips those whose outside programs are missing, except in CI."""

import io
import os
import shutil
import sys

import pytest

from patience_tools.cli import main


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="include the long runs")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("soak"):
        items[:] = [item for item in items if not item.get_closest_marker("soak")]


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(*programs): the test runs these programs")


def pytest_runtest_setup(item):
    for mark in item.iter_markers("needs"):
        for program in mark.args:
            if not shutil.which(program):
                give_up = pytest.fail if os.environ.get("CI") else pytest.skip
                give_up(f"{program} is not on PATH; docs/development.md says how to get it")


@pytest.fixture
def patience(tmp_path, monkeypatch, capsys):
    """Runs a command in a scratch folder."""
    monkeypatch.chdir(tmp_path)

    def run(arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            code = main(arguments.split())
        except SystemExit as refusal:
            code = refusal.code
        return code, *capsys.readouterr()

    return run
