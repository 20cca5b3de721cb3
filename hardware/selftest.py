"""Checks a board's buttons, screen, sound, lights, memory, frame time and saving.

Hold B while switching on, or type `import selftest` at the REPL. first-run.md has the details.
"""

from __future__ import annotations

import gc
import os
import time

import displayio
import storage
import supervisor

from patience import boards
from patience.boot import boot_decides
from patience.buttons import DOWN, LEFT, NO_EVENT, RELEASED, RIGHT, SELECT, START, UP, A, B
from patience.drawing.layout import Layout
from patience.drawing.sheets import add_grid, read_sheet
from patience.ui.cues import PLACED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    Result = tuple[bool | None, str]
    Check = Generator[int, None, Result]

_ANSWER_TURNS = 750  # of 20 ms
_HEAP_KB = 130  # all of the game runs in 122 KB
_SLOWEST_NS = 14_000  # for a pixel: twice what an RP2040 takes
_FRAMES = 8
_TICKS = 0x1FFFFFFF
_SAVE = "/save/slots.bin"
_UNUSED = 10240  # in the gap after the first slot
_BLOCK = 512
_ROWS = 10
_INKS = (0xFFFFFF, 0xFF0000, 0x00FF00, 0x0000FF)


class NotWanted(Exception):
    """B also undoes, so it may be down by chance when the game restarts itself."""


class SelfTest:
    """Each check returns whether it passed, or None if it could not be made, and a remark.

    To wait, it yields the milliseconds.
    """

    def __init__(self) -> None:
        self.device = boards.find()
        width, height = self.device.display.width, self.device.display.height
        font = read_sheet(Layout(width, height), "font")
        self.group = displayio.Group()
        # A white screen under a black one that is a pixel smaller all round makes the frame.
        for inset, colour in ((0, _INKS[0]), (1, 0)):
            palette = displayio.Palette(1)
            palette[0] = colour
            sheet = displayio.Bitmap(width - 2 * inset, height - 2 * inset, 1)
            self.group.append(displayio.TileGrid(sheet, pixel_shader=palette, x=inset, y=inset))
        self.inks = [displayio.Palette(2) for _ in range(_ROWS)]
        columns, pitch = (width - 8) // font.width, (height - 8) // _ROWS
        self.rows = [
            add_grid(self.group, font, ink, 4, 4 + row * pitch, columns)
            for row, ink in enumerate(self.inks)
        ]
        self.device.display.root_group = self.group
        self._steps = self.run()

    def step(self) -> int | None:
        """Returns the milliseconds to sleep before the next, or None to go on to the game."""
        for pause in self._steps:
            return pause
        return None

    def show(self, *lines: str, coloured: bool = False) -> None:
        for row, grid in enumerate(self.rows):
            text = lines[row] if row < len(lines) else ""
            self.inks[row][1] = _INKS[row if coloured and row < len(_INKS) else 0]
            for column in range(grid.width):
                grid[column] = ord(text[column]) - 32 if column < len(text) else 0
        self.device.display.refresh()

    def redraw(self) -> None:
        self.device.display.root_group = None  # type: ignore[assignment]  # so that all is drawn
        self.device.display.root_group = self.group
        self.device.display.refresh()

    def next_press(self) -> Generator[int, None, int]:
        for _ in range(_ANSWER_TURNS):
            event = self.device.event()
            if 0 <= event < RELEASED:
                return event
            yield 20
        return NO_EVENT

    def ask(self, *lines: str, coloured: bool = False) -> Check:
        keys = f"{self.device.a_name}: yes   {self.device.b_name}: no"
        self.show(*(lines + ("", keys)), coloured=coloured)
        while True:
            answer = yield from self.next_press()
            if answer == NO_EVENT:
                return None, "no answer"
            if answer in (A, B):
                return answer == A, ""

    def buttons(self) -> Check:
        names = {LEFT: "LEFT", RIGHT: "RIGHT", UP: "UP", DOWN: "DOWN"}
        names[A], names[B] = self.device.a_name, self.device.b_name
        names[SELECT], names[START] = self.device.select_name, self.device.start_name
        fault = ""
        for button in (LEFT, RIGHT, UP, DOWN, A, B, SELECT, START):
            way_out = f"or {names[B]} to go to the game" if button == LEFT else ""
            self.show("Self-test", "", "Press " + names[button], way_out)
            pressed = yield from self.next_press()
            if way_out and pressed == B:
                raise NotWanted
            if pressed != button:
                print(names[button], "reads as", names.get(pressed, "nothing"))
                fault = fault or names[button]
        return not fault, fault

    def screen(self) -> Check:
        self.show("Watch the backlight")
        for percent in (50, 10, 50, 100):
            self.device.backlight(percent)
            yield 250
        lines = ("Did it dip? Are these", "RED", "GREEN", "BLUE", "in a whole white frame?")
        return (yield from self.ask(*lines, coloured=True))

    def sound(self) -> Check:
        # The game's shortest note, from a sleeping amplifier; then notes during a redraw.
        self.show("Listen")
        yield self.device.tone(PLACED[0]) + PLACED[2]
        self.device.tone(0)
        yield 400
        for hertz in (523, 659, 784, 0):
            self.device.tone(hertz)
            self.redraw()
            yield 150
        self.device.rest()
        return (yield from self.ask("A pip, then three clean", "rising notes?"))

    def lights(self) -> Check:
        if type(self.device).lights is boards.Device.lights:
            return None, "none"
        self.show("Watch the lights")
        for rgb in _INKS[1:] + (0,):
            self.device.lights(rgb)
            yield 500
        return (yield from self.ask("Red, green, blue, off?"))

    def memory(self) -> Result:
        gc.collect()
        free, used = gc.mem_free(), gc.mem_alloc()  # type: ignore[attr-defined]
        print(free, "bytes free,", used, "in use")
        size = (free + used) // 1024
        return size >= _HEAP_KB, f"{size} KB"

    def frame(self) -> Result:
        display = self.device.display
        self.show("Timing the screen")
        start = supervisor.ticks_ms()
        for _ in range(_FRAMES):
            self.redraw()
        ms = ((supervisor.ticks_ms() - start) & _TICKS) // _FRAMES
        return ms * 1_000_000 <= _SLOWEST_NS * display.width * display.height, f"{ms} ms"

    def saving(self) -> Result:
        self.show("Saving; do not switch off")
        if storage.getmount("/").readonly:
            if boot_decides():
                return None, "drive lent"
            try:
                storage.remount("/", readonly=False)
            except RuntimeError:
                return None, "on USB"
        # As the game does: in place and never closed, so that no directory is rewritten.
        # It is kept, because the garbage collector would close it.
        self.file = file = open(_SAVE, "r+b")
        file.seek(_UNUSED)
        original = file.read(_BLOCK)
        if len(original) < _BLOCK:
            return False, "short file"
        matched = True
        for data in (b"selftest" * (_BLOCK // 8), original):
            start = supervisor.ticks_ms()
            file.seek(_UNUSED)
            file.write(data)
            os.sync()
            ms = (supervisor.ticks_ms() - start) & _TICKS
            file.seek(_UNUSED)
            matched = file.read(_BLOCK) == data and matched
        return matched, f"{ms} ms"

    def run(self) -> Iterator[int]:
        results = []
        for name in ("buttons", "screen", "sound", "lights", "memory", "frame", "saving"):
            try:
                check = getattr(self, name)()
                passed, remark = check if isinstance(check, tuple) else (yield from check)
            except NotWanted:
                self.device.display.root_group = None  # type: ignore[assignment]
                return
            except Exception as error:
                print(name, "raised", repr(error))
                passed, remark = False, type(error).__name__
            verdict = "skip" if passed is None else "ok" if passed else "FAIL"
            results.append(f"{name:<7} {verdict:<4} {remark}")
            print(results[-1])
        charge = self.device.battery()
        results.append("battery      " + (f"{charge}%" if charge >= 0 else "unknown"))
        print(results[-1])
        self.show(*(results + ["", "Switch off to leave"]))
        while True:
            yield 1000


app = SelfTest()  # the simulator steps it by this name, as it does the game
while (pause := app.step()) is not None:
    time.sleep(pause / 1000)
