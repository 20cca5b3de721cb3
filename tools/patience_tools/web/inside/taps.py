"""A tap moves the cursor to what lies under it, and becomes the button that acts there."""

from __future__ import annotations

from vectorio import Rectangle

from patience.buttons import NO_EVENT, SELECT, A
from patience.rules import PLAYING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def aim(scene: Any, x: int, y: int) -> int:
    """Returns the button to press, or NO_EVENT."""
    top = (scene.pages or [scene])[-1]
    kind = type(top).__name__
    if y >= scene.stage.layout.footer_y or kind == "Number":
        return NO_EVENT
    if hasattr(top, "items"):
        line = (y - scene.panel.top + 1) // scene.panel._pitch - top._top
        bar = scene.panel._bar
        if not (0 <= line < top._room and bar.x <= x < bar.x + bar.width):
            return NO_EVENT
        top.down(top._first + line - top.index)
    elif kind == "Challenges":
        grid = top._grid
        across, down = (x - grid.x) // grid.tile_width, (y - grid.y) // grid.tile_height
        if not (0 <= across < grid.width and 0 <= down < grid.height):
            return NO_EVENT
        top.across(down * grid.width + across - top._chosen)
    elif kind == "Recent":
        age = (top._x(0) + top._pitch - 2 - x) // top._pitch
        if y < scene.panel.top or not 0 <= age < len(top._games):
            return NO_EVENT
        top.across(top._chosen - age)
    elif hasattr(top, "controls") and top.play.status == PLAYING:
        if top.task:  # as at a press, a card in flight lands first
            top._end_task()
            top.land()
        return NO_EVENT if _on_a_note(top, x, y) else _at_table(top, _pile_at(top, x, y))
    return A


def _on_a_note(table: Any, x: int, y: int) -> bool:
    boxes = [layer for layer in table.stage.overlay if isinstance(layer, Rectangle)]
    return any(0 <= x - box.x < box.width and 0 <= y - box.y < box.height for box in boxes)


def _pile_at(table: Any, x: int, y: int) -> int:
    """Each pile has all the height of its part of the table, and any gap to its left."""
    view, columns = table.view, table.play.rules.PILES
    piles = range(len(view.xs))
    if view.top > view.row:  # the others lie above the columns
        piles = piles[:columns] if y >= view.top else piles[columns:]

    def distance(pile: int) -> tuple[bool, int]:
        left, _, width, _ = view.spot(pile, 0)
        return x > left + width + 1, abs(x - left - width)

    return min(piles, key=distance)


def _at_table(table: Any, pile: int) -> int:
    play, controls = table.play, table.controls
    rules, position = play.rules, play.position
    # A move on offer is made by a tap on its target, or on its source again.
    offered = [table.options[table._chosen]] + table.options if table.options else []
    for option in offered:
        if pile == option.source or _leads_to(rules, pile, option.target):
            table._preview(table.options.index(option))
            return A
    if pile == rules.STOCK:
        return SELECT
    if pile < controls.places and controls.stops_at(position, pile):
        play.progress.cursor = pile
        table.rest()
        return A
    if offered:
        table.rest()
    # The cursor cannot go to this foundation, so it calls for the card that it wants.
    moves = rules.legal_moves(position) if pile in rules.FOUNDATIONS else []
    if moves := [move for move in moves if rules.flights(position, move)[0][1] == pile]:
        table.offer(moves, "[<>] which? [A] this [B] back")
    return A if len(moves) == 1 else NO_EVENT


def _leads_to(rules: Any, pile: int, target: int) -> bool:
    """In a tableau the rules choose the foundation or cell, so any stands for the right one."""
    if pile == target or not hasattr(rules, "sources"):
        return pile == target
    kinds = rules.FOUNDATIONS, range(rules.PILES, rules.sources)
    return any(pile in kind and target in kind for kind in kinds)
