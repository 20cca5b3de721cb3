"""Plays in the simulator and takes the README's screenshots: `python -m` this, in a checkout."""

from collections.abc import Iterator

from PIL import Image

from patience import GAMES
from patience_tools import presses
from patience_tools.bench import scripts
from patience_tools.paths import CODE_PY
from patience_tools.simulator import Machine

FOLDER = CODE_PY.parent / "docs" / "images"
_ZOOM = 2
_FRAME_MS = 70
_THOUGHT_MS = 3000


def _shot(machine: Machine) -> Image.Image:
    picture = Image.frombytes("RGB", machine.size, machine.pixels())
    return picture.resize((picture.width * _ZOOM, picture.height * _ZOOM), Image.Resampling.NEAREST)


def _play(machine: Machine, game: str, share: float) -> None:
    """Play that share of a won game, by its buttons."""
    win = scripts.recorded(game)[0]
    machine.begin(scripts.session_at(scripts.after(win, 0)))
    moves = scripts.moves(win)
    for move in moves[: round(share * len(moves))]:
        machine.wait(_THOUGHT_MS)
        machine.press(*move)


def screenshots() -> Iterator[tuple[str, Image.Image]]:
    with Machine() as machine:
        machine.boot()
        yield "title", _shot(machine)
        for game in reversed(GAMES):
            _play(machine, game, 0.35)
            machine.settle()
            yield game, _shot(machine)
        machine.press(*presses.HINT)
        machine.settle()
        yield "hint", _shot(machine)
        presses.choose(machine, "B", "How to play", "A", "A", "A")
        yield "rules", _shot(machine)
        machine.begin(scripts.session_at(scripts.recorded(GAMES[0], "lost")[0]))
        presses.choose(machine, "A", "A")
        yield "review", _shot(machine)
        _play(machine, GAMES[0], 1)
        while type(machine.shell.scene).__name__ != "Won":
            machine.step()
        machine.wait(1250)
        yield "won", _shot(machine)
    with Machine("pimoroni_picosystem") as machine:
        machine.boot()
        for game in GAMES:
            _play(machine, game, 0.5)
            machine.settle()
            yield "picosystem-" + game, _shot(machine)


def animation() -> list[Image.Image]:
    """A few moves of each game, a frame for each `_FRAME_MS`."""
    frames = []
    with Machine() as machine:
        machine.boot()
        for game in GAMES:
            moves = scripts.moves(scripts.recorded(game)[0])
            _play(machine, game, 0.25)
            for move in moves[round(0.25 * len(moves)) :][:4]:
                for press in move:
                    machine.press(press)
                    for _ in range(5):
                        frames.append(_shot(machine))
                        machine.wait(_FRAME_MS)
    return frames


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, picture in screenshots():
        picture.save(FOLDER / f"{name}.png", optimize=True)
    first, *rest = animation()
    first.save(FOLDER / "play.gif", save_all=True, append_images=rest, duration=_FRAME_MS, loop=0)
