"""Turns button events into presses, repeating those that are held."""

from __future__ import annotations

from patience.buttons import NO_EVENT, RELEASED
from patience.host import since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.host import Host

REPEATED = 8
_FIRST_REPEAT_MS = 400
_REPEAT_MS = 120


class Keys:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._held = NO_EVENT
        self._since = self._delay = 0

    def next_press(self, now: int) -> int:
        """A button, or NO_EVENT. While one is held, it comes again plus REPEATED."""
        while True:
            event = self._host.event()
            if event == NO_EVENT:
                break
            if event < RELEASED:
                self._held = event
                self._since = now
                self._delay = _FIRST_REPEAT_MS
                return event
            if event == self._held | RELEASED:
                self._held = NO_EVENT
        # The queue is empty, so the button is down now, however slow the last frame was.
        if self._held >= 0 and since(now, self._since) >= self._delay:
            self._since = now
            self._delay = _REPEAT_MS
            return self._held + REPEATED
        return NO_EVENT

    def forget(self) -> None:
        """Do not repeat the button that is down."""
        self._held = NO_EVENT
