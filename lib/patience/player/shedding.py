"""Makes a save fit its slot, by forgetting the oldest moves. Positions and figures always stay."""

from __future__ import annotations

from patience.player.format import packed
from patience.player.reading import unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from patience.player import Player
    from patience.session import Session


def shed(player: Player, excess: int) -> None:
    """First go the routes that only records need, then the waiting games' undo, then their redo."""
    longest_first = sorted(
        range(len(player.progress)), key=lambda n: -len(player.progress[n].packed)
    )
    own = player.play.session if player.play else None
    for cut in (_cut_route, _cut_undo, _cut_redo):
        for game in longest_first:
            progress = player.progress[game]
            if excess > 0 and progress.packed:
                try:
                    session = unpack(game, progress.packed)
                except ValueError:
                    continue  # the player is told when it is resumed
                if (saved := _saved_by(cut, session, excess)) > 0:
                    progress.packed = packed(session)
                    excess -= saved
        if own and excess > 0 and cut is _cut_route:
            excess -= _saved_by(cut, own, excess)


def shed_own_undo(player: Player, excess: int) -> None:
    """Only a later release's sections can leave so little room."""
    if player.play:
        _cut_undo(player.play.session, excess)


def _saved_by(cut: Callable[[Session, int], None], session: Session, excess: int) -> int:
    before = len(packed(session))
    cut(session, excess)
    return before - len(packed(session))


def _cut_route(session: Session, size: int) -> None:
    if (archive := session.archive) and archive.route:
        archive.route[-(size // 2 + 1) :] = archive.counts[-(size // 2 + 1) :] = b""
        archive.joined = False


def _cut_undo(session: Session, size: int) -> None:
    # An archive takes room too, for its position and the first step of its route.
    moves = (size + (0 if session.archive else len(session.position) + 7)) // 2 + 1
    keep = session.made - moves
    while session.made > max(0, keep):
        session.forget_oldest()
        assert session.archive
        session.archive.joined = False


def _cut_redo(session: Session, size: int) -> None:
    session.history[session.made :] = session.counts[session.made :] = b""
