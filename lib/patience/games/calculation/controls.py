"""Calculation's buttons."""

from patience.buttons import SELECT, A
from patience.games.calculation import rules
from patience.games.calculation.rules import STOCK, homes
from patience.rules import move_of
from patience.rules.cards import FACE_DOWN, KING, RANK, rank_name
from patience.rules.controls import Controls, Proposal, refuse
from patience.rules.piles import STRICT, height, top


class CalculationControls(Controls):
    rules = rules
    places = rules.PILES

    def stops_at(self, position: bytearray, pile: int) -> bool:
        return height(position, STOCK) > 0 or height(position, pile) > 0

    def keys(self, position: bytearray) -> str:
        # What changes comes last, so that little is drawn again.
        if not height(position, STOCK):
            return "[_] look"
        fits = homes(position, STOCK)
        if position[STRICT]:
            return "[_] look [SEL] up" if fits else "[_] look [A] place"
        return "[A] place [SEL] up" if fits else "[A] place [_] look"

    def remarks(self, position: bytearray) -> list[str]:
        """The player could count these from the cards seen, so they give nothing away."""
        counts = [0] * (KING + 1)
        for card in position[position[0] : -1]:
            counts[card & RANK] += card >= FACE_DOWN
        figures = " ".join([str(count or "-") for count in counts[1:]])
        return ["Still to come:", "[A 2 3 4 5 6 7 8 9 $ J Q K]", figures] if sum(counts) else []

    def propose(self, position: bytearray, cursor: int, button: int) -> Proposal:
        if button == A and height(position, STOCK):
            return Proposal([move_of(STOCK, cursor)])
        source = STOCK if button == SELECT else cursor
        moves = [move_of(source, home) for home in homes(position, source)]
        if moves:
            return Proposal(moves, "[<>] which? [A] this [B] back" if len(moves) > 1 else "")
        if card := top(position, source):
            return refuse("No ladder wants " + rank_name(card) + " next")
        return refuse("The stock is used up" if source == STOCK else "That pile is empty")
