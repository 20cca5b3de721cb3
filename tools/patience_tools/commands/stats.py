"""`patience stats`: prints the statistics, recent games and medals of a save."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from patience import GAMES
from patience.games import Game, entry
from patience.player import Player, standing
from patience.player.booking import medal
from patience.player.progress import ALL, CARDS_UP, CHALLENGE_COUNT, LISTED, MEDALS, Progress
from patience_tools.errors import UserError
from patience_tools.record import variants_of
from patience_tools.simulator import Machine
from patience_tools.simulator.datafolder import NVM, SAVE, USUAL_FOLDER, DataFolder

_FIGURES = (
    "played", "won", "won_with_help", "streak", "best_streak", "best_seconds", "fewest_moves",
    "won_without_undo",
)  # fmt: skip


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        metavar="DIR",
        default=USUAL_FOLDER,
        help="the simulator's folder, or a CIRCUITPY drive (default: %(default)s)",
    )
    parser.add_argument("--json", action="store_true", help="for programs")


def run(args: argparse.Namespace) -> int:
    player = _read(Path(args.data))
    report = {
        name: _report(entry(name), each) for name, each in zip(GAMES, player.progress, strict=True)
    }
    if args.json:
        print(json.dumps(report, indent=2))
    else:
        print(*(_text(name, each) for name, each in report.items()), sep="\n\n")
    return 0


def _read(path: Path) -> Player:
    """The board's own code reads a copy, so nothing is written."""
    if not path.is_dir():
        raise UserError(f"{path} is not a folder; give the simulator's, or a CIRCUITPY drive")
    folder = DataFolder(path)
    save, nvm = folder.read(SAVE), folder.read(NVM)
    if save is None and nvm is None:
        raise UserError(f"{path} holds no {SAVE}, so nothing has been played there")
    with Machine(draw=False) as machine:
        machine.flash.save = save
        machine.flash.nvm = nvm or b""
        machine.boot()
        assert machine.shell
        trouble = machine.shell.saver.trouble
        if trouble == "newer":
            raise UserError("a newer version wrote this save")
        if trouble == "lost":
            raise UserError("the save is damaged, and no good one was found")
        if trouble:
            print("patience stats: the last save is damaged, so this is older", file=sys.stderr)
        return machine.shell.player


def _figures(progress: Progress, variant: int) -> dict[str, float | None]:
    figures, games = standing.summary(progress, variant)
    average = round(figures[CARDS_UP] / games, 1) if games else None
    named = dict(zip(_FIGURES, figures, strict=False))
    return named | {"average_cards_up": average}


def _report(game: Game, progress: Progress) -> dict[str, Any]:
    recent = [
        {
            "deal": deal or None,
            "rules": game.variants[variant],
            "result": standing.result(flags, not age and bool(progress.flags & LISTED)),
            "cards_up": up,
        }
        for age, (flags, up, variant, deal) in enumerate(standing.recent(progress))
    ]
    medals = {
        str(challenge + 1): MEDALS[won]
        for challenge in range(CHALLENGE_COUNT)
        if (won := medal(progress, challenge))
    }
    by_rules = {
        "all" if variant == ALL else game.variants[variant]: _figures(progress, variant)
        for variant in standing.kinds(game)
    }
    return by_rules | {"recent": recent, "medals": medals}


def _text(game: str, report: dict[str, Any]) -> str:
    def line(label: str, cells: list[Any]) -> str:
        return f"{label:<20}" + "".join(f"{'-' if cell is None else cell:>9}" for cell in cells)

    kinds = ["all", *variants_of(game)]
    lines = [line(entry(game).title, kinds)]
    for name in report["all"]:
        cells = [report[rules][name] for rules in kinds]
        lines.append(line("  " + name.replace("_", " "), cells))
    medals = list(report["medals"].values())
    counts = [f"{medals.count(name)} {name}" for name in reversed(MEDALS[1:])]
    lines.append("  medals: " + ", ".join(counts))
    for each in report["recent"]:
        deal = f"deal {each['deal']}" if each["deal"] else "own deal"
        lines.append(f"  {deal}, {each['rules']}: {each['result']}, {each['cards_up']} up")
    return "\n".join(lines)
