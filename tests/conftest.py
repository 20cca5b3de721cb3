"""Skips the tests whose outside programs are missing, except in CI."""

import os
import shutil

import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(*programs): the test runs these programs")


def pytest_runtest_setup(item):
    for mark in item.iter_markers("needs"):
        for program in mark.args:
            if not shutil.which(program):
                give_up = pytest.fail if os.environ.get("CI") else pytest.skip
                give_up(f"{program} is not on PATH; docs/development.md says how to get it")
