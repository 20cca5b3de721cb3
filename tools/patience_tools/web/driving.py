"""Works the page in Chromium, through Playwright: for tests, the benchmark and the picture."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from patience import GAMES
from patience.games import entry
from patience_tools.bench import scripts
from patience_tools.web.build import page

KEYS = {"A": "a", "B": "b", "START": "Enter", "SELECT": "Space"}
KEYS |= {name: "Arrow" + name.title() for name in ("UP", "DOWN", "LEFT", "RIGHT")}


@contextmanager
def in_chromium(**device: Any) -> Iterator[tuple[Page, Path]]:
    """A blank tab, and the page's file."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "patience.html")
        file.write_bytes(page())
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_page(**device), file


def peek(tab: Page, expression: str) -> Any:
    """The value of a Python expression in the page, where `shell` is the running game."""
    code = "import gc, json; from patience_tools.web.inside import calls; shell = calls.app.shell\n"
    code += f"answer = json.dumps({expression}); del shell"
    return json.loads(tab.evaluate("code => (vm.runPython(code), vm.globals.get('answer'))", code))


def settle(tab: Page) -> None:
    if not tab.evaluate("document.querySelector('#export:enabled') !== null"):  # the quicker way
        tab.wait_for_selector("#export:enabled")
    while peek(tab, "bool(shell._next or shell.scene.task or calls.host.events)"):
        tab.wait_for_timeout(10)


def press(tab: Page, *names: str) -> None:
    for name in names:
        tab.keyboard.press(KEYS[name])


def deal(tab: Page, game: scripts.Table) -> list[list[str]]:
    """Goes straight to a record's deal, and returns the presses for each of its moves."""
    settle(tab)
    peek(tab, "[setattr(each, 'offered', True) for each in shell.player.progress]")
    variant = entry(game.game).variants.index(game.variant)
    peek(tab, f"shell.go('deal', {GAMES.index(game.game)}, {game.deal}, {variant})")
    settle(tab)
    return scripts.moves(game)
