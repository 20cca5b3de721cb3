"""Puts into words what the first move of the Hypotenuse coach's plan is for."""

from patience.rules import NO_MOVE, PLACES
from patience.rules.cards import FACE_DOWN, rank_name
from patience.rules.hypotenuse import DEAL, play, safe_move
from patience.rules.tableau import PILES, UP, cards_moved, forward_move, run_start


def splits(position: bytearray, move: int) -> bool:
    """Whether a legal move takes only part of a run to another pile."""
    source, target = divmod(move, PLACES)
    if move == DEAL or target == UP:
        return False
    start = position[source + 1] - cards_moved(position, source, target)
    return start > run_start(position, source)


def reason(seen: bytearray, plan: list[int]) -> str:
    move = plan[0]
    if move == DEAL:
        return "Nothing to gain: deal" if forward_move(seen) == NO_MOVE else "Better to wait: deal"
    source, target = divmod(move, PLACES)
    start = seen[source + 1] - (1 if target == UP else cards_moved(seen, source, target))
    beneath = seen[start - 1] if start > seen[source] else 0
    if beneath == FACE_DOWN:
        return "Turns up a card"
    if move == safe_move(seen):
        return "Safe to send up"
    if not beneath:
        return "Makes a gap for a king"
    after = bytearray(seen)
    play(after, move)
    if len(plan) > 1 and plan[1] == source * PLACES + UP:
        return f"Frees the {rank_name(beneath)} to go up"
    for step in plan[1:]:
        play(after, step)
    # Turning a card of unknown rank leaves a 0.
    if not all(after[after[0] : after[PILES]]):
        return f"Turns a card in {len(plan)} moves"
    if target == UP:
        return "Builds up a foundation"
    return f"Uncovers the {rank_name(beneath)}"
