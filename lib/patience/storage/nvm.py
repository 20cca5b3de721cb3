"""What to do while the drive cannot be written: save to nvm, sparingly, and watch the cable."""

from __future__ import annotations

from binascii import crc32

import microcontroller
import storage
import supervisor

from patience.host import AT_A_PAUSE, NOTHING, ORDINARY, RESTART, URGENT
from patience.storage import HEADER_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.storage.store import Store

_ON_USB = "On USB: saving less often\nTo save every move, eject\nCIRCUITPY on the computer"
_LENT = "Saving less often, since\nthe computer has the drive"
_FAULT = "Drive fault: saving less"
_REST_S = 300  # between two saves that only a pause calls for
_PIECE = 64  # to read nvm is to copy it, so it is read in small pieces
# A computer takes the drive a moment after it connects, and must not find it taken. A computer
# that has yet to connect looks like no cable.
_CONNECTED_S = 5
_UNPLUGGED_S = 2


class Fallback:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._nvm = microcontroller.nvm
        self._rest = self._steady = 0
        self._paused = False
        self.connected: bool = supervisor.runtime.usb_connected
        self._pulled = False  # or the computer has gone to sleep, which looks the same
        # A restart always follows a save to nvm, and may wake a computer that then sleeps again.
        self.may_restart = not store.stale

    def save(self, frame: memoryview, digest: int, need: int) -> str:
        store = self._store
        self._paused = need == AT_A_PAUSE
        if (need == URGENT or self._paused and not self._rest) and self._write(frame, digest):
            self._paused = False
            self._rest = _REST_S
            return ""
        if not self._nvm:
            return "Cannot save. Play goes on"
        return _FAULT if store.broken else _LENT if store.lent else _ON_USB

    def _write(self, frame: memoryview, digest: int) -> bool:
        """Each call wears the one erase block that nvm has, and a cut during it empties that."""
        nvm = self._nvm
        if nvm:
            self._store.seal(frame, digest)
            try:
                nvm[: len(frame)] = frame
                for start in range(0, len(frame), _PIECE):
                    if frame[start : start + _PIECE] != nvm[start : start + _PIECE]:
                        break
                else:
                    self._store.nvm_mark = crc32(frame[:HEADER_SIZE])
                    self._store.stale = True
                    return True
            except (OSError, RuntimeError, ValueError) as error:
                print("Cannot save to nvm:", error)
            self._nvm = None
        return False

    def tick(self, behind: bool) -> int:
        if self._rest:
            self._rest -= 1
            if self._paused and not self._rest:
                return URGENT
        store = self._store
        if not self._cable_is_steady() or store.broken or store.lent:
            return NOTHING
        if (behind or store.stale) and store.take():
            return ORDINARY
        if store.writable or self.connected or not (self.may_restart and self._nvm):
            return NOTHING
        if (self._pulled or behind) and self._held():
            self.may_restart = False
            return RESTART  # only a reset can free the drive
        self._pulled = False
        return NOTHING

    def _held(self) -> bool:
        """Whether a computer holds the drive. It does until it ejects it or the board is reset.

        Ask only with the cable out: CircuitPython 10 answers by offering an ejected drive again.
        """
        try:
            storage.remount("/", readonly=True)
        except RuntimeError:
            return True
        return False

    def _cable_is_steady(self) -> bool:
        connected = supervisor.runtime.usb_connected
        if connected != self.connected:
            self.connected = connected
            self._pulled = not connected
            self._steady = 0
        self._steady += 1
        return self._steady >= (_CONNECTED_S if connected else _UNPLUGGED_S)
