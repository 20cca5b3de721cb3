"""Tells when a move of Calculation goes against the lessons, while another keeps to them."""

from __future__ import annotations

from patience.games.calculation.rules import PILES, STOCK, ladder_rank
from patience.games.naming import named
from patience.rules import PLACES
from patience.rules.cards import KING, RANK
from patience.rules.piles import height, top

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.games.advice import Marks


def _harmless(position: bytearray, pile: int) -> bool:
    """Whether the pile is empty, or some ladder needs its top card after the turned one."""
    rank, under = top(position, STOCK) & RANK, top(position, pile) & RANK
    for ladder in range(PILES):
        ahead = [ladder_rank(ladder, n) for n in range(height(position, PILES + ladder), KING)]
        if rank in ahead and under in ahead[ahead.index(rank) :]:
            return True
    return not under


def caution(position: bytearray, move: int) -> tuple[str, Marks] | None:
    target = move % PLACES
    if target >= PILES or _harmless(position, target):
        return None
    if not any(_harmless(position, pile) for pile in range(PILES)):
        return None
    under, card = ((pile, height(position, pile) - 1) for pile in (target, STOCK))
    if top(position, STOCK) & RANK == KING:
        return named(position, "Kings go up last: the %s would block the %s", card, under)
    return named(
        position, "No ladder needs the %s after the %s. Another pile is safer", under, card
    )
