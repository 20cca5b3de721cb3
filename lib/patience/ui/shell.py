"""What outlasts every scene, one step of the main loop, and the change from scene to scene."""

from __future__ import annotations

import gc
import sys

from patience.buttons import NO_EVENT
from patience.host import WRAP
from patience.player.saver import Saver
from patience.player.settings import BRIGHTNESS, FOUR_COLOURS, LIGHTS, SOUND
from patience.ui.cues import FOUNDED, Cues
from patience.ui.keys import REPEATED, Keys
from patience.ui.power import Power

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from patience.drawing.stage import Stage
    from patience.host import Host, Saves
    from patience.player.play import Play
    from patience.ui.scene import Scene

# The modules that a change of scene keeps, besides the rules of the game in play. One that stays
# in use must be here, or a scene that imports it would load a second copy.
CORE = (
    " main app host files boards buttons session archive storage scenes pages games"
    " rules rules.cards rules.piles"
    " drawing drawing.colours drawing.layout drawing.sheets drawing.stage drawing.tiles"
    " player player.booking player.format player.play player.progress player.settings"
    " ui ui.cues ui.scene ui.shell "
)
IDLE = -1  # from a scene that has nothing to do
_SOON_MS = 5
_IDLE_MS = 10
_ASLEEP_MS = 100


def _unload(kept: str) -> None:
    """Forget the game's modules but for those, and the text library."""
    # Not a copy of every name: the heap is at its fullest, and may have no gap for a long list.
    names = [
        name
        for name in sys.modules
        if name.startswith("adafruit_display_text")
        or (name.startswith("patience.") and " " + name[9:] + " " not in kept)
    ]
    for name in names:
        del sys.modules[name]
        parent, _, child = name.rpartition(".")
        if hasattr(sys.modules.get(parent), child):
            delattr(sys.modules[parent], child)


class Shell:
    def __init__(self, host: Host, stage: Stage, saves: Saves, resume: bool) -> None:
        self.host = host
        self.stage = stage
        self.now = self._second = host.now()
        saver = self.saver = Saver(saves, self._behind_curtain)
        player = self.player = saver.player
        stage.art.set_deck(player.settings[FOUR_COLOURS])
        self.cues = Cues(host, player.settings)
        self._power = Power(host, player.settings, stage)
        self._keys = Keys(host)
        self.showing: Play | None = None  # the coach's own game, while it shows a win
        self.scene: Scene | None = None
        self._next: tuple[object, ...] = ("table",) if resume and player.play else ("home",)
        if saver.trouble or saves.lent:
            self.go("pages", "notices", self._next)

    def go(self, *where: object) -> None:
        """To a module of scenes/, with what its `enter` takes, once this press or task is over.

        That must be plain data: a function, or an object of a scene's, would keep its module.
        """
        self._next = where

    def _change_scene(self) -> None:
        while self._next:
            name, *details = self._next
            self._next = ()
            self.scene = None
            self.stage.clear_page()
            play = self.player.play
            _unload(CORE + play.game.resident if play else CORE)
            gc.collect()
            name = "patience.scenes." + str(name)
            __import__(name)
            self.scene = sys.modules[name].enter(self, *details)
        self.stage.changed = True

    def step(self) -> int:
        now = self.now = self.host.now()
        stage = self.stage
        button = NO_EVENT
        if self._next:
            self._change_scene()
            pause = 0
        else:
            button = self._keys.next_press(now)
            pause = self._act(button)
            # In a step of its own, or the collector would find the scene on this one's stack.
            if self._next:
                return 0
        if (now - self._second) & WRAP >= 1000:
            self._each_second()
        if stage.changed or stage.footer.message:
            stage.refresh(now)
        sounding = self.cues.step() if self.cues.playing else False
        if self.player.unsaved:
            hurried = button != NO_EVENT or sounding or pause != IDLE
            if warning := self.saver.step(now, hurried):
                stage.footer.warn(warning)
        if pause != IDLE:
            return pause
        return _SOON_MS if self.player.unsaved else _ASLEEP_MS if self._power.asleep else _IDLE_MS

    def _act(self, button: int) -> int:
        """Give the scene a press, or else time. Returns how soon it wants more, or IDLE."""
        scene = self.scene
        assert scene
        if button >= REPEATED:
            button = button - REPEATED if scene.repeats_now(button - REPEATED) else NO_EVENT
        if button != NO_EVENT:
            self.stage.changed = True
            self.saver.touch()
            if self._power.wake():
                self._keys.forget()
            else:
                scene.take(button)
            return 0 if scene.task else IDLE
        if scene.task:
            self.stage.changed = True
            return scene.work()
        return 0 if not self.stage.changed and scene.idle() else IDLE

    def _each_second(self) -> None:
        self._second = (self._second + 1000) & WRAP
        scene, saver = self.scene, self.saver
        assert scene
        if scene.task:
            self._power.wake()
        if self._power.tick():
            saver.pause()
        if scene.timed and saver.touched and not (scene.pages or self._power.dimmed):
            scene.timed.tick()
        if saver.tick():
            self.stage.footer.say("Cable out: restarting")
            self.stage.refresh(self.now)
            saver.saves.restart()

    def set(self, setting: int, value: int) -> None:
        """Change a setting, with effect at once."""
        self.player.settings[setting] = value
        self.player.note()
        if setting == BRIGHTNESS:
            self._power.light()
        elif setting == SOUND or setting == LIGHTS:
            self.cues.play(FOUNDED)
        elif setting == FOUR_COLOURS:
            self.stage.art.set_deck(value)

    def _behind_curtain(self, work: Callable[[], None]) -> None:
        from patience.ui.curtain import behind_curtain

        text = "Making the save file.\nKeep the power on for\na few seconds."
        behind_curtain(self.stage, text, work)
