"""The settings. Each takes effect at once."""

from patience.player.settings import (
    AUTOMATIC_MOVES,
    BRIGHTEST,
    BRIGHTNESS,
    FOUR_COLOURS,
    LIGHTS,
    SOUND,
    WARNS,
)
from patience.ui.menu import Item, Menu, row


class SettingsPage(Menu):
    heading = "Settings"
    keys = "[^_] move [<>] change [B] back"

    def items(self) -> list[Item]:
        level = self.player.settings[BRIGHTNESS]
        bar = "<" + "*" * level + "-" * (BRIGHTEST - level) + ">"
        shell = self.scene.shell
        brightness = Item(
            row("Brightness", bar),
            lambda: self.across(1 if level < BRIGHTEST else -BRIGHTEST),
            lambda step: shell.set(BRIGHTNESS, min(BRIGHTEST, max(1, level + step))),
        )
        items = [
            self._switch("Automatic moves", AUTOMATIC_MOVES),
            self._switch("Warn when lost", WARNS),
            self._switch("Sound", SOUND),
            shell.host.backlit and self._switch("Lights", LIGHTS),
            self._switch("Deck colours", FOUR_COLOURS, "<two>", "<four>"),
            shell.host.backlit and brightness,
            shell.saver.saves.can_lend and Item("Drive to computer", self._drive),
        ]
        return [item for item in items if item]

    def _drive(self) -> None:
        from patience.pages.drive import DrivePage

        self.scene.open(DrivePage(self.scene))

    def _switch(self, label: str, setting: int, off: str = "<off>", on: str = "<on>") -> Item:
        value = self.player.settings[setting]
        text = row(label, on if value else off)
        return Item(text, change=lambda _: self.scene.shell.set(setting, not value))
