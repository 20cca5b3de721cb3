"""The settings. Each takes effect at once, but the rules only with the next new game."""

from __future__ import annotations

from patience.player.settings import (
    AUTOMATIC_MOVES,
    BRIGHTEST,
    BRIGHTNESS,
    FLAGS,
    FOUR_COLOURS,
    LIGHTS,
    SOUND,
    STRICT_PLAY,
    WARNS,
)
from patience.ui.menu import Item, Menu, row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.player.player import Player
    from patience.ui.places import Places
    from patience.ui.stack import Stack


class SettingsPage(Menu):
    heading = "Settings"
    keys = "[^_] move [<>] change [B] back"

    def __init__(self, stack: Stack, player: Player, go: Places) -> None:
        super().__init__(stack)
        self._player = player
        self._go = go

    def items(self) -> list[Item]:
        level = self._player.settings[BRIGHTNESS]
        bar = "<" + "*" * level + "-" * (BRIGHTEST - level) + ">"
        return [
            self._switch("New games", STRICT_PLAY, "<free>", "<strict>"),
            self._switch("Automatic moves", AUTOMATIC_MOVES),
            self._switch("Warn when lost", FLAGS, bit=WARNS),
            self._switch("Sound", SOUND),
            self._switch("Lights", LIGHTS),
            self._switch("Deck colours", FOUR_COLOURS, "<two>", "<four>"),
            Item(
                row("Brightness", bar),
                lambda: self.across(1 if level < BRIGHTEST else -BRIGHTEST),
                lambda step: self._player.set(BRIGHTNESS, min(BRIGHTEST, max(1, level + step))),
            ),
        ] + [Item("Drive to computer", self._go.drive)] * self._go.can_lend

    def _switch(
        self, label: str, setting: int, off: str = "<off>", on: str = "<on>", bit: int = 1
    ) -> Item:
        value = self._player.settings[setting]
        text = row(label, on if value & bit else off)
        return Item(text, change=lambda _: self._player.set(setting, value ^ bit))
