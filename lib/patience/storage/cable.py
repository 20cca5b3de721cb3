"""Watches the USB cable, to tell when it is worth asking for the drive."""

import supervisor

# A computer takes the drive a moment after it connects, and must not find it taken. A computer
# that has yet to connect looks like no cable.
_CONNECTED_S = 5
_UNPLUGGED_S = 2


class Cable:
    def __init__(self) -> None:
        self.connected: bool = supervisor.runtime.usb_connected
        self.pulled = False  # or the computer has gone to sleep, which looks the same
        self._steady = 0

    def tick(self) -> bool:
        """Once a second. True if nothing has changed for a while."""
        connected = supervisor.runtime.usb_connected
        if connected != self.connected:
            self.connected = connected
            self.pulled = not connected
            self._steady = 0
        self._steady += 1
        return self._steady >= (_CONNECTED_S if connected else _UNPLUGGED_S)
