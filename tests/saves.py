"""What the tests of saving share: boards with games on them, and ways to read and forge saves.

The layout is written out again here from docs/saving.md, so that the tests hold the code to it.
"""

import gzip
import itertools
import random
import struct
import zlib
from contextlib import contextmanager
from copy import deepcopy

from games import DATA
from patience.rules import move_of, source_of, target_of
from patience.session import Session
from patience_tools import presses
from patience_tools.simulator import Machine, PowerCut

SETTINGS = "automatic sound lights four_colours warns grade brightness".split()
STATISTICS = "played won won_with_help streak best_streak best_seconds fewest_moves".split()
DAMAGED = "the newest good one"


@contextmanager
def switched_on(session=None, draw=False, **options):
    """A running board, with this game on its table and all saving done."""
    with Machine(draw=draw, **options) as machine:
        machine.boot()
        if session:
            machine.begin(session)
            machine.settle()
        yield machine


def calculation():
    """Free play, so that A always makes a move."""
    return Session("calculation", 1, strict=False)


def tap(machine, *names):
    for name in names:
        machine.press(name)
        machine.settle()


# What a record, the menu and the statistics page show, read the quick way. Only these few
# functions know where the running game keeps it.


def played(machine):
    """The game last on the table, as `--record` would write it."""
    return machine.session


def at_table(machine):
    scene = machine.shell.scene
    return hasattr(scene, "controls") and not scene.pages


def progress(machine, game):
    return machine.shell.player.progress[game]


def cursor(machine):
    return machine.shell.player.play.progress.cursor


def set_setting(machine, name, value):
    machine.shell.player.settings[SETTINGS.index(name)] = value


def skip_lessons(machine):
    """So that a new game goes straight to its table."""
    for each in machine.shell.player.progress:
        each.offered = True


def scene(machine):
    """The name of its module."""
    return type(machine.shell.scene).__module__.rpartition(".")[2]


def presses_for(machine, move):
    session = played(machine)
    return presses.for_move(session.rules, session.position, cursor(machine), move)[0]


def table(session):
    return session and (
        session.deal,
        session.cards,
        bytes(session.position),
        bytes(session.history + session.counts),
        session.made,
        session.move_count,
    )


def statistics(machine, game):
    return dict(zip(STATISTICS, progress(machine, game).figures[0], strict=False))


def books(machine):
    """Each game's statistics by variant, recent deals, medals and lessons."""
    return [
        (
            deepcopy(each.figures[1:]),
            bytes(each.recent + each.medals),
            each.challenge,
            each.lessons,
        )
        for each in machine.shell.player.progress
    ]


def remembered(machine):
    """All that a save must bring back, but for the clock, the cursor and the other game's moves."""
    player = machine.shell.player
    games = [
        [*statistics(machine, game).values(), each.flags]
        for game, each in enumerate(player.progress)
    ]
    settings = [*player.settings, player.game if player.play else 255]
    settings += [(each.variant, each.offered) for each in player.progress]
    return settings, games, table(played(machine))


def screen_text(machine):
    """The lines of small type that are showing, joined by spaces."""

    def lines(layer):
        if layer.hidden:
            return
        if hasattr(layer, "append"):
            for child in layer:
                yield from lines(child)
        elif getattr(layer, "tile_width", 0) == 6 + 3 * (machine.size[0] > 160):
            if layer.tile_height >= 2 * layer.tile_width:  # the firmware's font
                return
            for y in range(layer.height):
                yield "".join(chr(32 + layer[x, y]) for x in range(layer.width))

    return " ".join(" ".join(lines(machine.screen.display.root_group)).split())


def saved_moves(machine):
    """The moves that a power cut now would leave, found on a second board."""
    with Machine(machine.board, draw=False) as other:
        other.flash.restore(machine.flash.snapshot())
        other.boot()
        return played(other) and played(other).move_count


def every_cut(machine, action, repeats=1, stride=1):
    """Does the action from the same flash again and again, cut `stride` steps later each time.

    Yields with the board off, until the action has got through uncut.
    """
    machine.power_off()
    start = machine.flash.snapshot()
    for step in itertools.count(0, stride):
        for _ in range(repeats):  # each time the cut leaves other cells half done
            machine.power_off()
            machine.flash.restore(start)
            machine.boot()
            machine.flash.cut_after(step)
            try:
                action()
            except PowerCut:
                yield step
            else:
                machine.flash.cut_after(None)
                return


def fixture(version):
    """Never make these files again: they stand for the saves on players' boards."""
    return gzip.decompress((DATA / f"save-v{version}.bin.gz").read_bytes())


def slot_at(sequence):
    return 4096 * (1 + 2 * sequence % 63)


def newest_at(save):
    """Where the frame with the highest sequence number starts."""
    starts = [at for at in range(4096, 64 * 4096, 4096) if save[at : at + 4] == b"PPat"]
    return max(starts, key=lambda at: struct.unpack_from("<I", save, at + 8))


def forged(data, at, offset, patch):
    """With some bytes of the frame at `at` changed, and its checksum made right again."""
    data = bytearray(data)
    data[at + offset : at + offset + len(patch)] = patch
    (length,) = struct.unpack_from("<H", data, at + 6)
    checksum = zlib.crc32(data[at + 24 : at + 24 + length] + data[at : at + 20])
    struct.pack_into("<I", data, at + 20, checksum)
    return bytes(data)


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :]


def shuffled_about(session, count, seed, wander):
    """Makes moves that can be taken back by a move, and yields each just before it is made.

    `wander` is the chance of going on to another move, rather than straight back.
    """
    chance = random.Random(seed)
    rules, ways = session.rules, {}
    back = None
    for _ in range(count):
        here = bytes(session.position)
        if here not in ways:
            ways[here] = []
            for there in rules.legal_moves(session.position):
                away, home = bytearray(here), move_of(target_of(there), source_of(there))
                rules.play(away, there)
                if not rules.refusal(away, home):
                    rules.play(away, home)
                    ways[here] += [(there, home)] * (away == here)
        if back is not None and chance.random() >= wander:
            move, back = back, None
        else:
            move, back = chance.choice(ways[here])
        yield move
        session.play(move)


def lengthened(session, count):
    """After that many more moves that lead nowhere: draws, or a move there and back."""
    rules, here = session.rules, bytes(session.position)

    def following(position):
        for move in rules.legal_moves(bytearray(position)):
            after = bytearray(position)
            rules.play(after, move)
            yield move, after

    circles = [[move_of(rules.STOCK, 0)]] * (rules.NAME == "klondike") + [
        [there, back]
        for there, away in following(here)
        for back, home in following(away)
        if home == here
    ]
    for move in itertools.islice(itertools.cycle(circles[0]), count):
        session.play(move)
    return session
