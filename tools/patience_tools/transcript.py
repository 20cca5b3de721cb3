"""Keeps every move of the games in the simulator, though the board forgets the oldest."""

from contextlib import suppress
from pathlib import Path

from patience.rules.piles import VARIANT
from patience.session import Session
from patience_tools.errors import UserError
from patience_tools.outfile import is_stream, write_file
from patience_tools.record import CUT_SHORT, Record, format_record, parse_whole, read_whole
from patience_tools.simulator import Machine
from patience_tools.textfile import LIMIT

_LOOK_MS = 1000  # far less than it takes to play through the board's history


def _deal_of(session: Session) -> tuple[str, bytes, str]:
    return session.rules.NAME, session.cards, session.variant


def _held_in(name: str) -> Record | None:
    with suppress(UserError):
        if name != "-" and not is_stream(Path(name)):
            return read_whole(name)
    return None


class Transcript:
    """What `play --record NAME` writes.

    A resumed game's oldest moves may survive only in that file, so it is a source too.
    """

    def __init__(self, name: str, opened: Record | None) -> None:
        self._name = name
        records = filter(None, (_held_in(name), opened))
        self._moves = {_deal_of(record.session): record.moves for record in records}

    def follow(self, machine: Machine) -> None:
        """Note the moves on the table, now and for as long as the board runs."""
        if machine.session:
            self._note(machine.session)
        machine.clock.after(_LOOK_MS, lambda: self.follow(machine))

    def _note(self, session: Session) -> list[int]:
        forgotten = session.move_count - session.made
        known = self._moves.get(_deal_of(session), [])
        if forgotten <= len(known):
            self._moves[_deal_of(session)] = known = known[:forgotten] + list(session.moves())
        return known

    def _all_moves(self, session: Session) -> list[int] | None:
        """None if those that we know of are not this game's, or not all of them."""
        moves = self._note(session)
        position = session.rules.lay_out(session.cards, session.position[VARIANT])
        with suppress(ValueError):  # an illegal move
            for move in moves:
                session.rules.play(position, move)
            if len(moves) == session.move_count and position == session.position:
                return moves
        return None

    def write(self, session: Session) -> bool:
        """True if the record is whole."""
        text = format_record(session, self._all_moves(session))
        whole = CUT_SHORT not in text
        held = _held_in(self._name)
        if held and _deal_of(held.session) == _deal_of(session):
            if not whole and parse_whole(text).moves[: len(held.moves)] != held.moves:
                raise self._refusal("it holds moves that the save of this very long game has lost")
            text = "".join(f"{c}\n" for c in held.comments if not c.startswith(CUT_SHORT)) + text
        if held and len(text.encode()) > LIMIT:
            raise self._refusal("the new record would be over 1 MB, and so could not be read")
        if self._name == "-":
            print(text, end="")
        else:
            write_file(Path(self._name), text.encode())
        return whole

    def _refusal(self, reason: str) -> UserError:
        return UserError(f"{self._name} is left alone: {reason}. Give --record another name.")
