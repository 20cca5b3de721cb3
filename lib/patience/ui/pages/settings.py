"""The settings. Each takes effect at once, but the rules only with the next new game."""

from patience.profile import BRIGHTEST
from patience.ui.cues import FOUNDED
from patience.ui.menu import Menu, row

_SWITCHES = (
    ("strict", "New games", "free", "strict"),
    ("automatic", "Automatic moves", "off", "on"),
    ("sound", "Sound", "off", "on"),
    ("lights", "Lights", "off", "on"),
    ("four_colours", "Deck colours", "two", "four"),
)


class Page(Menu):
    heading = "Settings"
    keys = "[^_] move [<>] change [B] back"

    def items(self) -> list[str]:
        profile = self.app.profile
        items = []
        for name, label, off, on in _SWITCHES:
            value = on if getattr(profile, name) else off
            items.append(row(label, "<" + value + ">"))
        bar = "*" * profile.brightness + "-" * (BRIGHTEST - profile.brightness)
        return items + [row("Brightness", "<" + bar + ">")]

    def choose(self, index: int) -> None:
        wraps = index == len(_SWITCHES) and self.app.profile.brightness == BRIGHTEST
        self.change(index, -BRIGHTEST if wraps else 1)

    def change(self, index: int, step: int) -> None:
        app = self.app
        profile = app.profile
        if index < len(_SWITCHES):
            name = _SWITCHES[index][0]
            setattr(profile, name, getattr(profile, name) ^ 1)
            if name in ("sound", "lights"):
                app.cues.play(FOUNDED)
            app.stage.art.set_deck(profile.four_colours)
            if app.table:
                app.table.view.redraw(app.table.session.position)
        else:
            profile.brightness = min(BRIGHTEST, max(1, profile.brightness + step))
            app.power.light()
        app.saver.touch()
        self.show()
