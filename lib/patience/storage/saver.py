"""Decides when and where to save, and reports what the player needs to know of it."""

from __future__ import annotations

from binascii import crc32

from patience import unload
from patience.player.player import Player
from patience.storage import HEADER_SIZE, SLOT_SIZE
from patience.storage.cable import Cable
from patience.storage.format import GamePacker, encode
from patience.ticks import since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from patience.storage.store import Store

_PATIENCE_MS = 500  # how long a save waits for presses, sounds and animations to end
_NVM_REST_S = 300  # between two saves to nvm that only a pause calls for
_ON_USB = "On USB: saving less often\nTo save every move, eject\nCIRCUITPY on the computer"
_LENT = "Saving less often, since\nthe computer has the drive"
_FAULT = "Drive fault: saving less"
# For the slices and long integers that a save makes and drops. Small pieces are easy to get back.
_RESERVE_PIECES = 6
_PIECE = 160


class Saver:
    def __init__(self, store: Store | None, late_flash_cache: bool) -> None:
        player = None
        self.trouble = ""
        if store:
            from patience.storage.scan import scan

            player, self.trouble = scan(store)
            unload("patience.storage.scan")
        self.player = player or Player(GamePacker())
        self.locked = self.trouble == "newer"
        self.behind = ""  # why the latest change is not saved
        self.player_came = False
        self._changes = self.player.changes
        self._store = store
        self._late_flash_cache = late_flash_cache
        # All that a save needs is set aside now, so that a full heap cannot stop one.
        self._frame = bytearray(SLOT_SIZE)
        self._reserve: list[bytes | None] = [bytes(_PIECE) for _ in range(_RESERVE_PIECES)]
        # Runs the making of a missing file, during which a power cut can wipe the drive.
        self.make_file: Callable[[Callable[[], None]], None] = lambda make: make()
        self._saved = crc32(encode(self.player, self._frame)[HEADER_SIZE:])
        self._told = ""
        self._paused = False
        self._waiting_since = -1
        self._nvm_rest = 0
        self._cable = Cable()
        # A restart always follows a save to nvm, and may wake a computer that then sleeps again.
        self._may_restart = not (store and store.in_nvm)

    @property
    def can_lend(self) -> bool:
        """Whether a restart can hand the drive to the computer, or take it back."""
        return self._store is not None and self._store.boot_decides

    @property
    def lent(self) -> bool:
        return self._store is not None and self._store.lent

    def start(self) -> None:
        """Open the file if the drive is the game's already. A missing one is made before play."""
        store = self._store
        if store and (store.writable or not (store.complete or self._cable.connected)):
            self._open(store)

    def _open(self, store: Store) -> None:
        if not (store.has_drive or self.locked) and store.take():
            if store.complete:
                store.open()
            else:
                self.make_file(store.open)

    def rewrite(self) -> None:
        """Save though nothing has changed, to supersede a damaged or newer save."""
        self.locked = False
        self._saved = -1
        self._changes.note(urgent=True)

    def first_press(self) -> None:
        """Someone is playing, so the heap is about to grow."""
        self.player_came = self._may_restart = True
        store = self._store
        if not store or self._cable.connected and not store.writable:
            return
        if self._late_flash_cache and not (store.written or self.locked):
            self._open(store)
            frame = encode(self.player, self._frame)
            store.to_drive(frame, crc32(frame[HEADER_SIZE:]))

    def pause(self) -> None:
        """The player has stopped for a while. If nvm is resting, it is written afterwards."""
        self._save(urgent=not self._nvm_rest)
        self._paused = True

    def tick(self) -> bool:
        """Once a second. True if all is saved, and only a reset can free the drive."""
        if self._nvm_rest:
            self._nvm_rest -= 1
            if self._paused and not self._nvm_rest:
                self._changes.note(urgent=True)
        store = self._store
        cable = self._cable
        if not (cable.tick() and store) or store.broken or store.lent or self.locked:
            return False
        if (self.behind or store.in_nvm) and store.take():
            self._changes.note()
        if store.writable or cable.connected or not (self._may_restart and store.nvm):
            return False
        if not ((cable.pulled or self.behind) and store.held()):
            cable.pulled = False
            return False
        self._may_restart = False
        if not store.in_nvm:
            self._saved = -1
        return self.flush()

    def step(self, now: int, hurried: bool) -> str:
        """Call while a save is due. Returns a warning, if there is a new one."""
        if self._waiting_since < 0:
            self._waiting_since = now
        if not hurried or since(now, self._waiting_since) >= _PATIENCE_MS:
            self._save(self._changes.urgent)
            if self.behind and self.behind != self._told:
                self._told = self.behind
                return self.behind
        return ""

    def flush(self) -> bool:
        """Save at once. True if all is safe."""
        return self._save(urgent=True)

    def _save(self, urgent: bool) -> bool:
        reserve = self._reserve
        for piece in range(_RESERVE_PIECES):
            reserve[piece] = None
        saved = self._write(urgent)
        try:
            for piece in range(_RESERVE_PIECES):
                reserve[piece] = bytes(_PIECE)
        except MemoryError:
            pass  # the next save gets the rest back
        return saved

    def _write(self, urgent: bool) -> bool:
        self._changes.pending = self._changes.urgent = self._paused = False
        self.behind = ""
        self._waiting_since = -1
        store = self._store
        if not store or self.locked:
            return False
        frame = encode(self.player, self._frame)
        if len(frame) > SLOT_SIZE:
            self.behind = "Too long to save"
            return False
        digest = crc32(frame[HEADER_SIZE:])
        changed = digest != self._saved
        if not (changed or store.in_nvm):
            return True
        self._open(store)
        if not store.to_drive(frame, digest) and changed:
            if not (urgent and store.to_nvm(frame, digest)):
                why = _FAULT if store.broken else _LENT if store.lent else _ON_USB
                self.behind = why if store.nvm else "Cannot save. Play goes on"
                return False
            self._nvm_rest = _NVM_REST_S
        self._saved = digest
        return True
