"""Counts the erases that real games cause, and works out how long the flash lasts.

Run it with `python -m patience_tools.simulator.wear`.
"""

from dataclasses import dataclass

from patience import GAMES
from patience.storage import SLOTS
from patience_tools.bench import scripts
from patience_tools.simulator.machine import Machine
from patience_tools.smallvm.machine import Table

GAMES_A_YEAR = 5 * 365.25
DRIVE_ENDURANCE = 100_000  # erases of one sector
NVM_ENDURANCE = 10_000  # a SAMD51's; an RP2040's nvm is a sector of its drive's chip
_BREAK_MS = 61_000  # long enough for the screen to dim


@dataclass(frozen=True)
class Wear:
    games: list[tuple[str, int, int]]  # each one's name, moves and erases
    busiest: int  # the erases of the most worn sector
    metadata: int

    @property
    def costliest(self) -> int:
        return max(erases for _, _, erases in self.games)


def _erases(machine: Machine) -> int:
    return machine.flash.erases.total() + machine.flash.nvm_erases


def _play(machine: Machine, record: Table) -> None:
    """Slowly enough that every move is saved by itself, and with one break."""
    machine.begin(scripts.session_at(scripts.after(record, 0)))
    machine.settle()
    moves = scripts.moves(record)
    for number, presses in enumerate(moves):
        if number == len(moves) // 2:
            machine.wait(_BREAK_MS)
        machine.press(*presses)
        machine.settle()


def measure(lent: bool) -> Wear:
    """Play the benchmark's wins and losses of every game on one PyBadge, on USB."""
    games = []
    with Machine(usb=True, draw=False) as machine:
        if lent:
            machine.hold("SELECT")
        machine.boot()
        machine.release("SELECT")
        for game in GAMES:
            for outcome in ("won", "lost"):
                for record in scripts.recorded(game, outcome):
                    before = _erases(machine)
                    _play(machine, record)
                    name = f"{game} {record.deal}, {outcome}"
                    games.append((name, machine.session.move_count, _erases(machine) - before))
        flash = machine.flash
        busiest = max([flash.nvm_erases, *flash.erases.values()])
        return Wear(games, busiest, flash.metadata_erases)


def years(endurance: int, erases_a_game: float) -> float:
    return endurance / erases_a_game / GAMES_A_YEAR


def main() -> None:
    own, lent = measure(lent=False), measure(lent=True)
    print(f"{'game':24}moves  drive erases  nvm erases while a computer has the drive")
    for (name, moves, erases), (_, _, nvm) in zip(own.games, lent.games, strict=True):
        print(f"{name:24}{moves:5}{erases:14}{nvm:12}")
    print(f"\nErases of the FAT and directories: {own.metadata}\n\nAt five games a day:")
    for title, endurance, rate in (
        ("drive, these games", DRIVE_ENDURANCE, own.busiest / len(own.games)),
        ("drive, only the costliest", DRIVE_ENDURANCE, own.costliest / SLOTS),
        ("nvm, these games", NVM_ENDURANCE, lent.busiest / len(lent.games)),
    ):
        life = years(endurance, rate)
        print(f"{title:28}{endurance:8,} / {rate:.2f} erases a game = {life:.1f} years")


if __name__ == "__main__":
    main()
