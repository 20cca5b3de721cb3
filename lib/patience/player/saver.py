"""Decides when to save, and reports what the player needs to know of it."""

from __future__ import annotations

from binascii import crc32

from patience.host import AT_A_PAUSE, NOTHING, ORDINARY, RESTART, URGENT, since
from patience.player import Player
from patience.player.format import encode
from patience.storage import BLOCK, HEADER_SIZE, SLOT_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from patience.host import Saves

_PATIENCE_MS = 500  # how long a save waits for presses, sounds and animations to end
# For the slices and long integers that a save makes and drops. Small pieces are easy to get back.
_RESERVE_PIECES = 6
_PIECE = 160


class Saver:
    def __init__(self, saves: Saves, behind_curtain: Callable[[Callable[[], None]], None]) -> None:
        from patience.player.reading import decode

        self.saves = saves
        self._frame = bytearray(BLOCK)
        self._reserve: list[bytes | None] = [None] * _RESERVE_PIECES
        player, self.trouble = saves.load(decode)
        self.player = player or Player()
        self.locked = self.trouble == "newer"
        self.behind = ""  # why the latest change is not saved
        self.touched = False  # someone has pressed a button
        self._size = len(encode(self.player, self._frame))
        self._saved = crc32(memoryview(self._frame)[HEADER_SIZE : self._size])
        self._set_aside()
        self._told = ""
        self._waiting_since = -1
        saves.start(behind_curtain)

    def rewrite(self) -> None:
        """Save though nothing has changed, to supersede a damaged or newer save."""
        self.locked = False
        self._saved = -1
        self.player.note(urgent=True)

    def touch(self) -> None:
        if not self.touched:
            self.touched = True
            if self.saves.touch() and not self.locked:
                self._saved = -1
                self._save(ORDINARY)

    def pause(self) -> None:
        """The player has stopped for a while."""
        self._save(AT_A_PAUSE)

    def tick(self) -> bool:
        """Once a second. True if all is saved, and the host wants a restart."""
        need = NOTHING if self.locked else self.saves.tick(bool(self.behind))
        if need == RESTART:
            if not self.saves.stale:
                self._saved = -1
            return self.flush()
        if need != NOTHING:
            self.player.note(need == URGENT)
        return False

    def step(self, now: int, hurried: bool) -> str:
        """Call while a save is due. Returns a warning, if there is a new one."""
        if self._waiting_since < 0:
            self._waiting_since = now
        if not hurried or since(now, self._waiting_since) >= _PATIENCE_MS:
            self._save(URGENT if self.player.urgent else ORDINARY)
            if self.behind and self.behind != self._told:
                self._told = self.behind
                return self.behind
        return ""

    def flush(self) -> bool:
        """Save at once. True if all is safe."""
        self._save(URGENT)
        return not (self.behind or self.locked)

    def close(self) -> None:
        """The program is ending. Until a first press, time alone has passed."""
        if self.touched or self.behind:
            self.flush()

    def _save(self, need: int) -> None:
        self.player.unsaved = self.player.urgent = False
        self._waiting_since = -1
        if self.locked:
            return
        try:
            self.behind = self._write(need)
        except MemoryError:
            # Only now: pieces that were taken anew after each save would litter the heap.
            for piece in range(_RESERVE_PIECES):
                self._reserve[piece] = None
            self.behind = self._write(need)
        self._set_aside()

    def _set_aside(self) -> None:
        """All that the next save needs, so that a full heap cannot stop it. A move adds little."""
        try:
            for piece in range(_RESERVE_PIECES):
                self._reserve[piece] = self._reserve[piece] or bytes(_PIECE)
            if len(self._frame) == self._size < SLOT_SIZE:
                self._frame += bytes(BLOCK)
        except MemoryError:
            pass  # the next save gets the rest

    def _write(self, need: int) -> str:
        frame = encode(self.player, self._frame)
        self._size = len(frame)
        if len(frame) > SLOT_SIZE:
            from patience.player.shedding import shed, shed_own_undo

            for cut in (shed, shed_own_undo):
                if len(frame) > SLOT_SIZE:
                    cut(self.player, len(frame) - SLOT_SIZE)
                    frame = encode(self.player, self._frame)
            if len(frame) > SLOT_SIZE:  # a later release's games have filled the slot
                return "Cannot save. Play goes on"
        digest = crc32(frame[HEADER_SIZE:])
        if digest == self._saved:
            if self.saves.stale:
                self.saves.save(frame, digest, ORDINARY)
        elif why_not := self.saves.save(frame, digest, need):
            return why_not
        self._saved = digest
        return ""
