"""Puts into words what the first move of the Hypotenuse coach's plan is for."""

from patience.games.hypotenuse.rules import DEAL, safe_move
from patience.games.hypotenuse.tableau import UP, cards_moved, forward_move, run_start
from patience.rules import NO_MOVE, PLACES
from patience.rules.cards import FACE_DOWN, rank_name


def splits(position: bytearray, move: int) -> bool:
    """Whether a legal move takes only part of a run to another pile."""
    source, target = divmod(move, PLACES)
    if move == DEAL or target == UP:
        return False
    start = position[source + 1] - cards_moved(position, source, target)
    return start > run_start(position, source)


def reason(seen: bytearray, plan: list[int], turns: bool) -> str:
    """`turns` tells that the plan's last move turns a card up."""
    move = plan[0]
    if move == DEAL:
        return (
            "No useful move is left" if forward_move(seen) == NO_MOVE else "Dealing now looks best"
        )
    source, target = divmod(move, PLACES)
    start = seen[source + 1] - (1 if target == UP else cards_moved(seen, source, target))
    beneath = seen[start - 1] if start > seen[source] else 0
    if beneath == FACE_DOWN:
        return "Turns up a card"
    if move == safe_move(seen):
        return "Safe to send up"
    name = rank_name(beneath)
    # The plan's next use of this pile says most about the move.
    for later in plan[1:]:
        if later == source * PLACES + UP:
            return f"Frees the {name} to go up"
        if later % PLACES == source:
            return f"Frees the {name} to build on" if beneath else "Makes a gap for a king"
        if later // PLACES == source:
            return f"Frees the {name} to move"
    if turns:
        return f"Turns a card in {len(plan)} moves"
    if not beneath:
        return "Empties a pile"
    return "Builds up a foundation" if target == UP else f"Uncovers the {name}"
