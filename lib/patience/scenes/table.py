"""The game in play, at its table: with its menu, its hints and its ending."""

from __future__ import annotations

from patience.buttons import START
from patience.player.progress import CHALLENGE, HELPED, UNDONE
from patience.player.settings import WARNS
from patience.rules import PLAYING, WON
from patience.ui.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from patience.ui.lookout import Lookout
    from patience.ui.scene import Scene
    from patience.ui.shell import Shell

# Loaded one at a time between presses, so that the menu opens at once.
_FOR_THE_MENU = ("ui.menu", "pages.pause")


def enter(shell: Shell, then: str = "", detail: int = 0) -> Scene:
    """`then` is what to do there first."""
    if then != "watch":
        shell.showing = None
    table = GameTable(shell)
    table.just_cancelled = then == "cancelled"
    if then == "menu":
        table.open_menu(detail)
    elif then == "watch":
        table.watch(detail)
    elif then == "history":
        from patience.pages.history import History

        page = History(table)
        table.open(page)
        page.across(detail)
    else:
        table.show()
    if then == "hint":
        table.hint()
    elif then == "better":
        table.offer([detail], "[A] the better move  [B] no", suggested=True)
    elif then == "dealt":
        table.welcome(bool(detail))
    return table


class GameTable(Table):
    def __init__(self, shell: Shell) -> None:
        play = shell.showing or shell.player.play
        assert play
        super().__init__(shell, play)
        self.timed = play
        self._loaded = 0  # of _FOR_THE_MENU
        self._lookout: Lookout | None = None

    def press(self, button: int) -> None:
        if button == START:
            self.open_menu()
        else:
            Table.press(self, button)

    def open_menu(self, place: int = 0) -> None:
        if self._lookout:  # it and the menu are too large to share a scene
            self.shell.go("table", "menu")
            return
        from patience.pages.pause import Pause

        self._loaded = len(_FOR_THE_MENU)
        self.stage.footer.dismiss()
        self.drop_offer()
        menu = Pause(self)
        menu.return_to(place)
        self.open(menu)

    def welcome(self, first_of_its_kind: bool) -> None:
        if self.play.progress.flags & CHALLENGE:
            self.stage.footer.say(self.play.title)
        if first_of_its_kind and self.play.game.lessons:
            from patience.pages.lessons import Offer

            self.open(Offer(self))
        elif first_of_its_kind:
            self.shell.go("pages", "controls", ("table",), self.player.game)

    def weigh(self, flags: int, action: Callable[[], None]) -> None:
        """Do what gives the game these flags; but if they would cost a medal, ask first."""
        medal = self.play.medal_after(flags)
        if medal < 0:
            action()
        else:
            from patience.pages.stake import ask

            ask(self, medal, action)

    def take_back(self) -> None:
        self.weigh(UNDONE if self.play.session.made else 0, self.undo)

    def hint(self, warn: bool = True) -> None:
        from patience.pages.hints import give_hint

        give_hint(self, warn)

    def watch(self, how: int) -> None:
        from patience.pages.watch import Watch

        self.close_pages()
        self.open(Watch(self, how))

    def end(self, just_now: bool) -> None:
        if self.play.status == WON or self.shell.showing:
            self.cover()
            self.shell.go("won", just_now, self.just_cancelled)
        else:
            from patience.pages.lost import Lost

            del self.pages[:]
            self.open(Lost(self))
            if just_now:
                self.stage.footer.say("No moves left", True)

    def idle(self) -> bool:
        play = self.play
        # A warning is help, and comes unasked.
        if self.player.settings[WARNS] and play.game.is_lost and play.medal_after(HELPED) < 0:
            return not (self.pages or self.options) and play.status == PLAYING and self._look_out()
        if self._loaded == len(_FOR_THE_MENU):
            return False
        __import__("patience." + _FOR_THE_MENU[self._loaded])
        self._loaded += 1
        return self.panel is not None

    def _look_out(self) -> bool:
        if self._loaded or self._panel:
            self.shell.go("table", "cancelled" if self.just_cancelled else "")
            return True
        if not self._lookout:
            from patience.ui.lookout import Lookout

            self._lookout = Lookout(self.play, self.stage.footer)
        return self._lookout.step()
