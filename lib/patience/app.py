"""Puts the parts together, and makes one step of the main loop: a press, the screen, the save."""

from __future__ import annotations

import microcontroller
from supervisor import ticks_ms

from patience import GAMES
from patience.buttons import NO_EVENT
from patience.player.settings import BRIGHTNESS, FOUR_COLOURS, LIGHTS, SOUND
from patience.storage.saver import Saver
from patience.ticks import WRAP
from patience.ui.cues import FOUNDED, Cues
from patience.ui.keys import REPEATED, Keys
from patience.ui.navigation import Navigation
from patience.ui.power import Power
from patience.ui.stack import Stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from patience.boards import Device
    from patience.drawing.stage import Stage
    from patience.session import Session
    from patience.storage.store import Store


class App:
    def __init__(self, device: Device, stage: Stage, store: Store | None) -> None:
        self._stage = stage
        self.saver = Saver(store, device.late_flash_cache)
        player = self.player = self.saver.player
        player.on_setting = self._apply
        stage.art.set_deck(player.settings[FOUR_COLOURS])
        self.stack = Stack(stage)
        self._cues = Cues(device, player.settings)
        self._power = Power(device, player.settings, stage)
        self._navigation = Navigation(self.stack, player, self.saver, self._cues)
        self._keys = Keys(device)
        self._second = ticks_ms()

    def start(self, resume: bool) -> None:
        self.saver.make_file = self._make_file
        self.saver.start()
        self._navigation.start(resume)

    def _make_file(self, make: Callable[[], None]) -> None:
        from patience.ui.curtain import behind_curtain

        text = "Making the save file.\nKeep the power on for\na few seconds."
        behind_curtain(self._stage, text, make)

    def step(self) -> float:
        """Returns the seconds to sleep before the next."""
        now = ticks_ms()
        stage = self._stage
        stack = self.stack
        working = False
        button = self._keys.next_press(now)
        if button != NO_EVENT and self._press(button):
            stage.changed = True
        elif stack.task:
            stack.work()
            stage.changed = True
        elif not stage.changed:
            working = self._navigation.idle()
        if stack.next:
            stack.go_on()
        if (now - self._second) & WRAP >= 1000:
            self._each_second()
        if stage.changed or stage.footer.message:
            stage.refresh(now)
        sounding = self._cues.step() if self._cues.playing else False
        if self.player.changes.pending:
            warning = self.saver.step(now, button != NO_EVENT or sounding or stack.task is not None)
            if warning:
                stage.footer.warn(warning)
        return 0 if stack.task or working else 0.1 if self._power.asleep else 0.01

    def _press(self, button: int) -> bool:
        """False if the button is only being held, and does not repeat here."""
        if button >= REPEATED:
            button -= REPEATED
            if not self.stack.repeats(button):
                return False
        if not self.saver.player_came:
            self.saver.first_press()
        if self._power.wake():
            self._keys.forget()
        else:
            self.stack.press(button)
        return True

    def _each_second(self) -> None:
        self._second = (self._second + 1000) & WRAP
        if self.stack.task:
            self._power.wake()
        if self._power.tick():
            self.saver.pause()
        at_table = self.saver.player_came and not (self.stack.pages or self._power.dimmed)
        if self.player.play and at_table:
            self.player.play.tick()
        if self.saver.tick():
            self._stage.footer.say("Cable out: restarting")
            self._stage.refresh(ticks_ms())
            microcontroller.reset()

    def _apply(self, setting: int) -> None:
        if setting == BRIGHTNESS:
            self._power.light()
        elif setting == SOUND or setting == LIGHTS:
            self._cues.play(FOUNDED)
        elif setting == FOUR_COLOURS:
            self._stage.art.set_deck(self.player.settings[FOUR_COLOURS])
            self._navigation.redraw()

    def close(self) -> None:
        """Save now, wherever that is possible. Until a first press there is nothing to save."""
        if self.saver.player_came:
            self.saver.flush()

    def rescue(self) -> None:
        """After memory has run out: save what was played, if that can be done."""
        try:
            self.close()
        except MemoryError:
            pass

    # The rest is for the simulator and the benchmark.

    @property
    def busy(self) -> bool:
        return self.stack.task is not None or self.player.changes.pending

    @property
    def animate(self) -> bool:
        return self.stack.animate

    @animate.setter
    def animate(self, wanted: bool) -> None:
        self.stack.animate = wanted

    @property
    def session(self) -> Session | None:
        return self.player.play.session if self.player.play else None

    def make_way(self, game: str) -> None:
        """Free what a new game of this kind frees, before its session is made."""
        self._navigation.turn_to(GAMES.index(game))

    def begin(self, session: Session) -> None:
        """Go straight to the table of this game."""
        self.saver.player_came = True
        self._navigation.begin(session)
