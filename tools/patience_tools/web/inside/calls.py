"""What the page calls. Only numbers and text cross, so nothing is left for either side to free."""

from __future__ import annotations

import json
import struct

import terminalio

from patience.app import App
from patience.buttons import NO_EVENT, RELEASED
from patience.storage import HEADER
from patience_tools.web.inside import links, slots, taps
from patience_tools.web.inside.host import Page

_BUSY_MS = 10  # a shorter pause means that something is under way
_FRAME_MS = 12  # of an animation
_THINKING = ("Think", "LookBack")  # the scenes whose task runs flat out
_IDLE_MS = 500  # often enough for the game's clock and a message
_SPOKEN = {"^": "Up ", "_": "Down ", "<": "Left ", ">": "Right ", "[": " ", "]": " ", "$": "10"}
_SPOKEN.update({"{": " clubs", "|": " spades", "}": " hearts", "~": " diamonds", "SEL": "Select"})

with open("/font", "rb") as _file:
    terminalio.FONT.bitmap._replace(_file.read())  # type: ignore[attr-defined]
host = Page()
app = App(host)
_examined = bytearray()
_links: list[tuple[int, int, int]] = []  # to follow, once any trouble with the save has been read


def start(stored: str, seconds: int) -> None:
    """Begin again, from a frame in hexadecimal. Saves are numbered on from `seconds`."""
    global app
    host.kept.least = seconds
    try:
        host.kept.frame = bytes.fromhex(stored)
    except ValueError:
        host.kept.frame = b"damaged"
    app = App(host)


def step(now: int) -> int:
    """Returns the milliseconds until the next is due, if nothing is pressed."""
    host.clock = now
    pause = app.step()
    shell = app.shell
    if not shell:
        return 0 if host.events else _IDLE_MS
    if shell.player.unsaved:  # at once, since a tab can close at any time
        shell.saver.flush()
    scene = shell.scene
    if _links and scene and not shell._next:
        if not any(type(page).__name__ == "Trouble" for page in scene.pages):
            links.follow(shell, *_links.pop())
            return 0
    if host.events or shell._next:
        return 0
    if not pause and scene and scene.task and type(scene).__name__ not in _THINKING:
        return _FRAME_MS
    waiting = pause < _BUSY_MS or shell.cues.playing or shell._keys._held != NO_EVENT
    return pause if waiting else _IDLE_MS


def news() -> str:
    """The note to sound, the bottom line, and any new picture or frame."""
    shell, kept, display = app.shell, host.kept, host.display
    line = "Something went wrong. A: back to the game. B: title screen."
    if shell:
        footer = shell.stage.footer
        line = footer.message or footer.keys + " [^] up" * footer._goes_up
    for sign, words in _SPOKEN.items():
        line = line.replace(sign, words)
    frame = kept.frame.hex() if kept.fresh else ""
    kept.fresh = False
    layers = display.layers() if display.changed and display.root_group else None
    return json.dumps((host.hertz, " ".join(line.split()), layers, frame))


def event(number: int) -> None:
    host.events.append(number)


def tap(x: int, y: int) -> None:
    shell = app.shell
    if shell and shell.scene and not (shell._next or host.events):
        shell.stage.changed = True
        if (button := taps.aim(shell.scene, x, y)) != NO_EVENT:
            host.events += [button, button | RELEASED]


def follow(text: str) -> str:
    """Returns what is wrong with the link, if anything."""
    try:
        _links[:] = [links.read_link(text)]
    except ValueError as error:
        return str(error)
    return ""


def link() -> str:
    return links.link_to(app.shell.player.play) if app.shell else ""


def pause() -> None:
    """Save the game's clock too."""
    app.close()


def spread() -> None:
    """Write the save file, for the page to export."""
    host.kept.spread()


def examine(size: int) -> str:
    """Of a file that the page has put in the save file's place: if it will do, and a remark."""
    _examined[:], remark = slots.examine(size)
    return json.dumps((bool(_examined), remark))


def adopt() -> None:
    """Begin again, from that file."""
    global app
    _, version, _, sequence, _, _ = struct.unpack_from(HEADER, _examined)
    host.kept.keep(_examined, version, sequence)
    app = App(host)
