"""Seeded random presses through the installed bytecode, in the heap that the game is allowed."""

import ast
import random

import pytest

from patience import GAMES
from patience.games import entry
from patience.games.deals import CHALLENGES, listed
from patience.games.picking import deal_at
from patience.rules import LOST, PLAYING, WON
from patience_tools.bench.scripts import after, choosing, ending, recorded
from patience_tools.bench.targets import HEAP_KB
from patience_tools.install.plan import SAVE_SIZE
from patience_tools.install.tree import PACKAGE, installed_tree, source_tree
from patience_tools.smallvm.machine import Machine, Table

pytestmark = pytest.mark.needs("micropython")

WEIGHTS = {"A": 5, "B": 2, "START": 1, "SELECT": 3, "UP": 6, "DOWN": 4, "LEFT": 9, "RIGHT": 10}
# How many steps the game gets before the next press. Few of them cut an animation or a search.
STEPS = (1, 8, 8, 30, 30, 300)
SOURCES = {path: text for path, text in source_tree().items() if path.startswith(PACKAGE)}


def screens():
    """The classes at the ends of the family of `Screen`."""
    parents = {
        node.name: ast.unparse(node.bases[0])
        for path, text in SOURCES.items()
        if path.split("/")[2] in ("pages", "scenes", "ui")
        for node in ast.parse(text).body
        if isinstance(node, ast.ClassDef) and node.bases
    }
    family = ["Screen"]
    for name in family:
        family += [child for child in parents if parents[child] == name]
    return set(family) - set(parents.values()) - {"Pages"}  # which always has a page over it


def leads(game):
    """Ways to each screen, for random presses to go on from."""
    parts, win, loss = entry(game), recorded(game)[0], recorded(game, "lost")[0]
    half = after(win, len(win.moves) // 2)
    menus = [
        ["DOWN"], ["START"], ["Undo"], ["Restart"], ["New game"], ["Controls"], ["How to play"],
        ["New game", "Start a deal by number"], ["Statistics"], ["Settings"], ["Title screen"],
        ["Settings", "Drive to computer"], ["Title screen", "Challenges"],
    ]  # fmt: skip
    ways = [[after(win, 0)], [after(win, -8)], [after(loss, -3)], ending(win), ending(loss)]
    ways.append([*ending(loss), *choosing("Statistics", "Last ten deals")])
    if parts.lessons:
        lessons = ["How to play", parts.title + " lessons"]
        menus += [lessons, [*lessons, "A"], [*lessons, "A whole deal"]]
    if parts.coach:
        ways += [[half, "Hint", "A"], [half, "Hint", "A:3"], [half, "Watch the coach", "A:300"]]
        ways += [[after(loss, -12), "Hint", "A"], [after(win, -3), "Watch the coach", "A:3"]]
    if parts.review:
        ways += [[loss, "A"], [loss, "A", *["A:3"] * 3], [loss, "A", *["RIGHT"] * 4]]
    if parts.review and parts.deals and listed(game, loss.deal):
        ways.append([loss, "Watch it won", "A:300"])
    if parts.deals:
        ways.append([Table(game, deal_at(game, CHALLENGES, 0), parts.variants[parts.usual], [])])
    return ways + [[half, *choosing(*steps)] for steps in menus]


def walk(machine, chance, ways, count, save=b""):
    """Presses `count` buttons after each way. Returns the turns, and the screens so pressed on."""
    script, marks = [], []
    for way in ways:
        script += way
        marks += range(len(script), len(script) + count)
        buttons = chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=count)
        script += [f"{button}:{chance.choice(STEPS)}" for button in buttons]
    turns = machine.squeeze(script, HEAP_KB, save).turns
    assert len(turns) == len(script) + 1
    return turns, [turns[mark].screen for mark in marks]


@pytest.mark.parametrize(
    ("total", "each"), [(300, 6), pytest.param(100_000, 250, marks=pytest.mark.soak)]
)
def test_random_presses_on_every_screen_end_in_no_exception(total, each):
    machine = Machine("micropython", installed_tree())
    chance = random.Random(total)
    ways = [way for game in GAMES for way in leads(game)]
    first_game = ["A", "A"]
    shown = next(way for way in ways if "Watch it won" in way)[:-1] + ["A"]
    turns, pressed = walk(machine, chance, [[]], each, b"\x55" * SAVE_SIZE)
    # One long session, which meets every name and has the heap in pieces.
    rounds = -(-total // (each * len(ways)))
    ways = [way for _ in range(rounds) for way in chance.sample(ways, len(ways))]
    more = walk(machine, chance, [first_game, shown, *ways], each)
    turns, pressed = turns + more[0], pressed + more[1]

    assert len(pressed) >= total
    assert set(pressed) == screens()
    scenes = {path.split("/")[3][:-3] for path in SOURCES if "/scenes/" in path} - {"__init__"}
    assert {scene for turn in turns for scene in turn.scenes} == scenes
    endings = {
        turn.table[::2]
        for before, turn in zip(turns, turns[1:], strict=False)
        if turn.table and before.table == (*turn.table[:2], PLAYING) and "deal" not in turn.scenes
    }
    assert endings >= {(game, status) for game in GAMES for status in (WON, LOST)}
    reviewed = {turn.table[0] for turn in turns if turn.screen == "Reviewing"}
    assert reviewed == {game for game in GAMES if entry(game).review}
