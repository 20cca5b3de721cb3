"""The main loop's one step: a press, then the screen, then the save."""

from __future__ import annotations

import microcontroller
from supervisor import ticks_ms

from patience.buttons import NO_EVENT
from patience.navigation import Navigation
from patience.storage.saver import Saver
from patience.ticks import WRAP
from patience.ui.cues import Cues
from patience.ui.keys import REPEATED, Keys
from patience.ui.power import Power
from patience.ui.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from patience.boards import Device
    from patience.storage.store import Store


class App(Navigation):
    def __init__(self, device: Device, store: Store | None) -> None:
        stage = Stage(device)
        super().__init__(stage, Saver(store, stage.footer))
        self.cues = Cues(device, self.profile)
        self.power = Power(device, self.profile, self.stage)
        self.animate = True
        self._keys = Keys(device)
        self._second = ticks_ms()
        self._pressed = False
        self._late_flash_cache = device.late_flash_cache

    @property
    def busy(self) -> bool:
        return self.task is not None or self.saver.pending

    def step(self) -> None:
        now = ticks_ms()
        stage = self.stage
        button = self._keys.next_press(now)
        task = self.task
        if button != NO_EVENT and self._press(button):
            stage.changed = True
            if self._next:
                self._go()
        elif task:
            for _ in task:
                break
            else:
                if self.task is task:  # it may have started another as it ended
                    self.task = None
            stage.changed = True
        if (now - self._second) & WRAP >= 1000:
            self._each_second()
        if stage.changed or stage.footer.message:
            stage.refresh(now)
        sounding = self.cues.step() if self.cues.playing else False
        if self.saver.pending:
            self.saver.step(now, button != NO_EVENT or sounding or self.task is not None)

    def _press(self, button: int) -> bool:
        """False if the button is only being held, and does not repeat here."""
        screen: Any = self.pages[-1] if self.pages else self.table
        if button >= REPEATED:
            button -= REPEATED
            if self.task or not screen.repeats >> button & 1:
                return False
        if not self._pressed:
            self._pressed = True
            self.saver.first_press(self._late_flash_cache)
        if self.power.wake():
            self._keys.forget()
            return True
        if self.task:
            assert self.table
            used_up = self.table.interrupt()
            self.task = None
            self.stage.clear_overlay()
            if used_up:
                return True
            screen = self.pages[-1] if self.pages else screen
        screen.press(button)
        return True

    def _each_second(self) -> None:
        self._second = (self._second + 1000) & WRAP
        if self.task:
            self.power.wake()
        if self.power.tick():
            self.saver.pause()
        if self.table and not self.pages and not self.power.dimmed:
            self.table.book.tick()
        if self.saver.tick():
            self.stage.footer.say("Cable out: restarting")
            self.stage.refresh(ticks_ms())
            microcontroller.reset()

    def close(self) -> None:
        """Save now, wherever that is possible."""
        self.saver.flush()
