"""The backlight, which dims and then goes out while nobody plays, and the battery mark."""

from __future__ import annotations

from patience.player.settings import BRIGHTNESS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.drawing.stage import Stage
    from patience.host import Host

_DIM_S = 60
_SLEEP_S = 180
_BATTERY_EVERY_S = 30
_QUIET_S = 10
_LOW_PERCENT = 10
_WARN_EVERY = 10  # readings of the battery
_LOW = "Battery low: charge it\nIf it runs flat, charge,\nthen switch off and on"
_PERCENT = (4, 10, 25, 45, 70, 100)  # dimmed, then each brightness setting


class Power:
    def __init__(self, host: Host, settings: bytearray, stage: Stage) -> None:
        self._host = host
        self._settings = settings
        self._stage = stage
        self.dimmed = self.asleep = False
        self._idle = self._battery_age = self._low_readings = 0
        self.light()
        self._show_battery()

    def light(self) -> None:
        level = 0 if self.dimmed else self._settings[BRIGHTNESS]
        self._host.backlight(0 if self.asleep else _PERCENT[level])

    def wake(self) -> bool:
        """Someone is there. True if the screen was dark."""
        self._idle = 0
        was_asleep = self.asleep
        if self.dimmed:
            self.dimmed = self.asleep = False
            self.light()
        return was_asleep

    def tick(self) -> bool:
        """Once a second. True as the screen dims, and as it goes out."""
        if self.asleep:
            return False
        self._battery_age += 1
        # Only in a pause: the sound and lights of a press pull the voltage down.
        if self._idle and self._battery_age >= _BATTERY_EVERY_S:
            self._show_battery()
        self._idle += 1
        if self._idle == _QUIET_S:
            self._host.rest()
        if self._idle != _DIM_S and self._idle != _SLEEP_S:
            return False
        self.dimmed = True
        self.asleep = self._idle == _SLEEP_S and self._host.backlit
        self.light()
        return True

    def _show_battery(self) -> None:
        self._battery_age = 0
        percent = self._host.battery()
        if 0 <= percent <= _LOW_PERCENT and not self._host.charging():
            if not self._low_readings % _WARN_EVERY:
                self._stage.footer.warn(_LOW)
            self._low_readings += 1
        tile = 0 if percent < 0 else 1 + (percent + 14) // 25
        if self._stage.battery[0] != tile:
            self._stage.battery[0] = tile
            self._stage.changed = True
