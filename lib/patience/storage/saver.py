"""Decides when and where to save, and tells the player what they need to know of it."""

from __future__ import annotations

import supervisor

from patience import GAMES
from patience.profile import NO_GAME, Profile
from patience.storage.game import pack_game, unpack_game
from patience.storage.layout import decode, encode
from patience.ticks import since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.storage.store import Store
    from patience.ui.footer import Footer

_PATIENCE_MS = 500  # how long a save waits for presses, sounds and animations to end
_NVM_REST_S = 300  # between two saves to nvm that only a pause calls for


class Saver:
    def __init__(self, store: Store | None, footer: Footer) -> None:
        self.profile = Profile()
        self.pending = False
        self.behind = False  # the drive refused the latest change, and nvm is being spared
        self.trouble = store.load(self._accept) if store else ""
        self.locked = self.trouble == "newer"
        self._store = store
        self._footer = footer
        self._saved = encode(self.profile)
        self._told = ""
        self._waiting_since = -1
        self._urgent = False
        self._nvm_rest = 0

    def _accept(self, payload: bytes) -> bool:
        try:
            profile = decode(payload)
            if profile.current != NO_GAME:
                book = profile.books[profile.current]
                book.session = unpack_game(GAMES[profile.current], book.packed)
        except ValueError:
            return False
        self.profile = profile
        return True

    def unpack(self, game: int) -> bool:
        """Give a book its session. If its moves are not legal, drop them and return False."""
        book = self.profile.books[game]
        try:
            book.session = book.session or unpack_game(GAMES[game], book.packed)
        except ValueError:
            book.flags = 0
            self.profile.current = NO_GAME
        book.packed = b""
        return book.session is not None

    def shelve(self) -> None:
        """Pack away the games that are not on the table, so that a save need not."""
        for game, book in enumerate(self.profile.books):
            if book.session and game != self.profile.current:
                book.packed = pack_game(book.session)
                book.session = None

    def touch(self, urgent: bool = False) -> None:
        """Something has changed. Only an urgent change is worth an erase of nvm."""
        self.pending = True
        self._urgent = self._urgent or urgent

    def rewrite(self) -> None:
        """Save though nothing has changed, to supersede a damaged or newer save."""
        self.locked = False
        self._saved = b""
        self.touch(True)

    def pause(self) -> None:
        self.touch(not self._nvm_rest)

    def tick(self) -> None:
        """Once a second."""
        if self._nvm_rest:
            self._nvm_rest -= 1
        if self.behind and self._store and not self._store.drive.broken:
            self.pending = self.pending or not supervisor.runtime.usb_connected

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
        payload = encode(self.profile)
        if payload != self._saved and not store.to_drive(payload):
            self.behind = not (urgent and store.to_nvm(payload))
            if not store.nvm:
                self._tell("Cannot save. Play goes on")
            elif self.behind:
                self._tell(
                    "Drive fault: saving less"
                    if store.drive.broken
                    else "On USB: saving less often"
                )
            if self.behind:
                return False
            self._nvm_rest = _NVM_REST_S
        self._saved = payload
        return True

    def _tell(self, text: str) -> None:
        if text != self._told:
            self._told = text
            self._footer.warn(text)
