"""What the tests of the web page share: Chromium, and ways to look into a tab."""

import base64
import io
import shutil
from functools import cache

import pytest
from PIL import Image

playwright = pytest.importorskip("playwright.sync_api", reason="needs the `browser` extra")

from patience_tools.web.build import page  # noqa: E402
from patience_tools.web.driving import peek, press, settle  # noqa: E402

MARKS = [pytest.mark.soak, pytest.mark.needs("chromium", "npm")]
PHONE = {"viewport": {"width": 390, "height": 664}, "device_scale_factor": 3}
PHONE |= {"is_mobile": True, "has_touch": True}
built = cache(page)
expect = playwright.expect


@pytest.fixture(scope="module")
def chromium():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(chromium, tmp_path):
    """Opens a tab. Those of one test share a profile, and must raise, print and fetch nothing."""
    file = tmp_path / "patience.html"
    file.write_bytes(built())
    contexts, faults = [], []

    def open_tab(link="", script="", wait=True, address=None, **device):
        address = address or file.as_uri()
        if not contexts:
            contexts.append(chromium.new_context(**device))
        tab = contexts[0].new_page()
        tab.set_default_timeout(15_000)
        tab.on("pageerror", faults.append)
        tab.on("console", lambda message: faults.append(message.text))
        tab.on("request", lambda asked: asked.url == address or faults.append(asked.url))
        tab.add_init_script(script)
        tab.goto(address + link)
        if wait:
            settle(tab)
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []


def play(tab, *names):
    """Each is left to settle."""
    for name in names:
        press(tab, name)
        settle(tab)


def at_table(visit, link="#calculation/1/free", **options):
    """Past the offer of a lesson. In this deal and by these rules, A always makes a move."""
    tab = visit(link, **options)
    play(tab, "B")
    return tab


def follow(tab, link):
    tab.evaluate("link => { location.hash = link }", link)
    tab.wait_for_function("() => !location.hash")
    settle(tab)


def screen(tab):
    return peek(tab, "type((shell.scene.pages or [shell.scene])[-1]).__name__")


def game(tab):
    """The link to the deal in play, and its moves."""
    return tuple(peek(tab, "[calls.link(), shell.player.play.session.move_count]"))


def pixels(tab):
    address = tab.evaluate("document.querySelector('canvas').toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(address.split(",")[1]))).convert("RGB").tobytes()


def export(tab):
    with tab.expect_download() as download:
        tab.click("#export")
    assert download.value.suggested_filename == "slots.bin"
    return download.value.path().read_bytes()
