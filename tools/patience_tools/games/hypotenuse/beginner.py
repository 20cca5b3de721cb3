"""A weak player of Hypotenuse, and a measure of whether the review finds its real mistakes."""

from patience_tools.errors import exit_code, quit_at_ctrl_c

if __name__ == "__main__":
    quit_at_ctrl_c()  # before the slow imports

import argparse
import math
import random
import statistics
import sys
from collections.abc import Callable, Iterator, Sequence

from tqdm import trange

from patience.files import open_data
from patience.games.hypotenuse import GAME
from patience.games.hypotenuse.coach import MOST_WORK, splits
from patience.games.hypotenuse.coach.score import STAGES, WEIGHTS
from patience.games.hypotenuse.rules import DEAL, RULES
from patience.rules import LOST, NO_MOVE, PLACES, PLAYING
from patience.rules.cards import FACE_DOWN, LAST_DEAL
from patience.rules.piles import STRICT, height, seen
from patience.session import Session
from patience.tableau.rules import UP, run_start
from patience_tools.coaching import finished
from patience_tools.errors import UserError

_OVERLOOKS = 0.1  # how often it deals with a move left, where the rules allow that


def _choose(table: bytearray, chance: random.Random) -> int:
    """Sends up whatever fits, or else makes any forward move, or deals, or frees a card."""
    legal = RULES.legal_moves(table)
    can_deal = DEAL in legal
    moves = [move for move in legal if move != DEAL]
    ups = [move for move in moves if move % PLACES == UP]
    forward = ups or [move for move in moves if not _is_sideways(table, move)]
    if can_deal and (not forward or (not table[STRICT] and chance.random() < _OVERLOOKS)):
        return DEAL
    return chance.choice(forward or moves)


def _is_sideways(table: bytearray, move: int) -> bool:
    source, target = divmod(move, PLACES)
    if height(table, target):
        return splits(table, move)
    return run_start(table, source) == table[source]


def play(deal: int, variant: str = "strict") -> Session:
    """A whole game, seeded by its deal. Safe cards go up by themselves, as on the board."""
    session, chance = Session("hypotenuse", deal, variant=variant), random.Random(deal)
    while session.status() == PLAYING:
        safe = RULES.safe_move(session.position)
        session.play(_choose(seen(session.position), chance) if safe == NO_MOVE else safe)
    return session


def lost_games() -> Iterator[Session]:
    """Odd deals are played strictly, and even ones freely."""
    games = (play(deal, "strict" if deal % 2 == 1 else "free") for deal in range(1, LAST_DEAL))
    return (game for game in games if game.status() == LOST)


def shuffled(position: bytearray, chance: random.Random) -> bytearray:
    """A position that looks the same to the player."""
    places = [n for n in range(position[0], len(position) - 1) if position[n] >= FACE_DOWN]
    other = bytearray(position)
    for place, origin in zip(places, chance.sample(places, len(places)), strict=True):
        other[place] = position[origin]
    return other


def _fast_coach() -> Callable[[bytearray, int], bool]:
    """Tells whether the coach wins after a move."""
    try:
        import numpy as np

        from patience_tools.games.hypotenuse.training.play import play_from
    except ImportError:
        raise UserError("this needs the `train` extra: pip install -e '.[train]'") from None
    with open_data("games/hypotenuse/data/weights.bin") as file:
        flat = np.frombuffer(file.read(STAGES * WEIGHTS), np.int8)
    weights = flat.reshape(STAGES, WEIGHTS).astype(np.int32)

    def wins(position: bytearray, move: int) -> bool:
        after = bytearray(position)
        RULES.play(after, move)
        return play_from(np.array(after, np.int32), weights, MOST_WORK).up == RULES.CARDS

    return wins


def _rates(title: str, games: list[list[tuple[bool, bool]]]) -> str:
    """Each game has pairs: whether the better move won, and whether the one made did."""
    pairs = [pair for game in games for pair in game]
    better, made = (sum(pair[side] for pair in pairs) for side in (0, 1))
    gain = (better - made) / len(pairs)
    # The pairs of one game are not independent, so the error goes by whole games.
    misses = [sum(one - other - gain for one, other in game) for game in games]
    error = 1.96 * statistics.pstdev(misses) * math.sqrt(len(games)) / len(pairs)
    return (
        f"{title}: of {len(pairs)}, the better move wins {better} ({better / len(pairs):.1%})"
        f" and the one made {made} ({made / len(pairs):.1%}); gain {gain:.1%} +- {error:.1%}"
    )


def measure(deals: range, shuffles: int) -> list[str]:
    """Odd deals are played by the strict rules."""
    wins = _fast_coach()
    lost = count = 0
    dealt, reshuffled = [], []
    for deal in trange(deals.start, deals.stop, unit="game", leave=False):
        session, chance = play(deal, "strict" if deal % 2 == 1 else "free"), random.Random(deal)
        if session.status() != LOST:
            continue
        lost += 1
        moves = session.moves()
        real, others = [], []
        review = finished(GAME.review(session.start(), moves))
        for mistake in review.mistakes:
            position = session.start()
            for move in moves[: mistake.number - 1]:
                RULES.play(position, move)
            tables = [position, *(shuffled(position, chance) for _ in range(shuffles))]
            made = moves[mistake.number - 1]
            pairs = [(wins(table, mistake.better), wins(table, made)) for table in tables]
            real.append(pairs[0])
            others += pairs[1:]
        if real:
            count += len(real)
            dealt.append(real)
            reshuffled.append(others)
    lines = [f"{lost} of {len(deals)} games lost; {len(dealt)} show mistakes, {count} in all"]
    if dealt:
        lines.append(_rates("as dealt", dealt))
    if dealt and shuffles:
        lines.append(_rates("unseen cards shuffled", reshuffled))
    return lines


def _run(argv: Sequence[str] | None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m patience_tools.games.hypotenuse.beginner",
        description="Review a weak player's lost games, and let the coach play on from both moves.",
    )
    parser.add_argument("--games", type=int, default=400, help="from deal 1 (default: 400)")
    parser.add_argument(
        "--shuffles", type=int, default=4, help="of the unseen cards, for each mistake (default: 4)"
    )
    args = parser.parse_args(argv)
    if not 1 <= args.games <= LAST_DEAL or args.shuffles < 0:
        parser.error(f"--games must be 1 to {LAST_DEAL}, and --shuffles 0 or more")
    print(*measure(range(1, args.games + 1), args.shuffles), sep="\n")
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    return exit_code(lambda: _run(argv))


if __name__ == "__main__":
    sys.exit(main())
