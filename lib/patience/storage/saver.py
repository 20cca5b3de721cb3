"""Decides when and where to save, and tells the player what they need to know of it."""

from __future__ import annotations

from binascii import crc32

from patience import load, unload
from patience.profile import NO_GAME, Profile
from patience.storage import BLOCK, HEADER_SIZE, SLOT_SIZE, encode, game_parts
from patience.storage.cable import Cable
from patience.ticks import since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.storage.store import Store
    from patience.ui.footer import Footer

_PATIENCE_MS = 500  # how long a save waits for presses, sounds and animations to end
_NVM_REST_S = 300  # between two saves to nvm that only a pause calls for
_ON_USB = "On USB: saving less often\nTo save every move, eject\nCIRCUITPY on the computer"


class Saver:
    def __init__(self, store: Store | None, footer: Footer) -> None:
        profile = None
        self.trouble = ""
        if store:
            profile, self.trouble = load("storage.scan").scan(store)
            unload("storage.scan")
            unload("storage.unpack")
        self.profile: Profile = profile or Profile()
        self.locked = self.trouble == "newer"
        self.pending = self._urgent = self._paused = False
        self.behind = False  # the drive refused the latest change, and nvm is being spared
        self._store = store
        self._footer = footer
        self._frame = bytearray(BLOCK)
        self._saved = crc32(encode(self.profile, self._frame)[HEADER_SIZE:])
        self._told = ""
        self._waiting_since = -1
        self._nvm_rest = 0
        self._cable = Cable()
        # A restart always follows a save to nvm, and may wake a computer that then sleeps again.
        self._may_restart = not (store and store.in_nvm)

    def unpack(self, game: int) -> bool:
        """Give a book its session. If its moves are not legal, drop them and return False."""
        book = self.profile.books[game]
        if not book.session:
            try:
                book.session = load("storage.unpack").unpack(game, book.packed)
            except ValueError:
                book.flags = 0
                self.profile.current = NO_GAME
            unload("storage.unpack")
            book.packed = b""
        return book.session is not None

    def shelve(self) -> None:
        """Pack away the games that are not on the table, so that a save need not."""
        for game, book in enumerate(self.profile.books):
            if book.session and game != self.profile.current:
                book.packed = b""
                if book.resumable:
                    for part in game_parts(book.session):
                        book.packed += part
                book.session = None

    def touch(self, urgent: bool = False) -> None:
        """Something has changed. Only an urgent change is worth an erase of nvm."""
        self.pending = True
        self._paused = False
        self._urgent = self._urgent or urgent

    def rewrite(self) -> None:
        """Save though nothing has changed, to supersede a damaged or newer save."""
        self.locked = False
        self._saved = -1
        self.touch(True)

    def pause(self) -> None:
        """The player has stopped for a while. If nvm is resting, it is written afterwards."""
        self.touch(not self._nvm_rest)
        self._paused = True

    def first_press(self, write: bool) -> None:
        """Someone is playing. `write` if the flash driver needs a write before the heap grows."""
        self._may_restart = True
        store = self._store
        if write and store and not (store.has_drive or self.locked or self._cable.connected):
            frame = encode(self.profile, self._frame)
            store.to_drive(frame, crc32(frame[HEADER_SIZE:]))

    def tick(self) -> bool:
        """Once a second. True if all is saved, and only a reset can free the drive."""
        if self._nvm_rest:
            self._nvm_rest -= 1
            if self._paused and not self._nvm_rest:
                self.touch(True)
        store = self._store
        cable = self._cable
        if not (cable.tick() and store) or store.has_drive or store.broken or self.locked:
            return False
        stale = self.behind or store.in_nvm
        if not (stale or cable.pulled):
            return False
        if not store.held():
            cable.pulled = False
            self.pending = self.pending or stale
            return False
        if cable.connected or not (self._may_restart and store.nvm):
            return False
        self._may_restart = False
        if not store.in_nvm:
            self._saved = -1
        return self.flush()

    def step(self, now: int, hurried: bool) -> None:
        if self._waiting_since < 0:
            self._waiting_since = now
        if not hurried or since(now, self._waiting_since) >= _PATIENCE_MS:
            self._save(self._urgent)

    def flush(self) -> bool:
        """Save at once. True if all is safe."""
        return self._save(True)

    def _save(self, urgent: bool) -> bool:
        self.pending = self._urgent = self.behind = False
        self._waiting_since = -1
        store = self._store
        if not store or self.locked:
            return False
        frame = encode(self.profile, self._frame)
        if len(frame) > SLOT_SIZE:
            return self._fall_behind("Too long to save")
        digest = crc32(frame[HEADER_SIZE:])
        changed = digest != self._saved
        on_drive = (changed or store.in_nvm) and store.to_drive(frame, digest)
        if changed and not on_drive:
            if not (urgent and store.to_nvm(frame, digest)):
                text = "Drive fault: saving less" if store.broken else _ON_USB
                return self._fall_behind(text if store.nvm else "Cannot save. Play goes on")
            self._nvm_rest = _NVM_REST_S
        self._saved = digest
        return True

    def _fall_behind(self, warning: str) -> bool:
        self.behind = True
        if warning != self._told:
            self._told = warning
            self._footer.warn(warning)
        return False
