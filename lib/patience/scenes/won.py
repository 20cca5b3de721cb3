"""A win: the cards leap, over its figures. The table's layers stay behind them."""

from __future__ import annotations

from patience.buttons import SELECT, START, A, B
from patience.drawing.banner import add_banner
from patience.drawing.layout import COLUMNS
from patience.pages.award import hang, lower
from patience.pages.fountain import fountain
from patience.player.booking import medal, medal_for
from patience.player.progress import ALL, BEST_SECONDS, CHALLENGE, HELPED, MEDALS, OPENED, STREAK
from patience.rules import WON
from patience.rules.piles import VARIANT
from patience.ui.menu import clock, row
from patience.ui.scene import SECOND_B, Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.ui.shell import Shell


def enter(shell: Shell, just_now: bool, just_cancelled: bool) -> Scene:
    scene = Shown(shell) if shell.showing else Won(shell)
    scene.just_cancelled = just_cancelled
    scene.show()
    if just_now and shell.host.animates and not shell.showing:
        assert isinstance(scene, Won)
        scene.celebrate()
    return scene


class Shown(Scene):
    """The end of the coach's own game."""

    def show(self) -> None:
        assert self.shell.showing
        heading = "The coach won" if self.shell.showing.status == WON else "The coach lost"
        self.panel.show(heading, [], "[A] back to your game")

    def press(self, button: int) -> None:
        self.shell.go("table", "cancelled")


class Won(Scene):
    def show(self) -> None:
        play = self.player.play
        assert play
        self._play = play
        progress = play.progress
        time = "Time " + clock(progress.seconds)
        if progress.flags & HELPED:
            verdict = "With the coach's help"
        elif progress.flags & OPENED:
            time, verdict = "", "Opened from a record"
        else:
            figures = progress.row(ALL)
            best = "Best time!" if progress.seconds == figures[BEST_SECONDS] else ""
            verdict = row(f"Streak {figures[STREAK]}", best)
        lines = [play.title, row(f"{play.session.move_count} moves", time), verdict]
        self._medal = None
        words = "You won!"
        if progress.flags & CHALLENGE and (earned := medal_for(progress.flags)):
            self._medal = hang(self.stage, earned)
            words = MEDALS[earned][0].upper() + MEDALS[earned][1:] + " medal"
            held = medal(progress, progress.challenge)
            best = "best " * (held > earned) + "[" + MEDALS[held].upper() + "]"
            lines[0] = row(play.title, best, COLUMNS)
        if play.game.deals:
            lines.append("[SEL] next challenge")
        keys = "[A] new [B] undo [START] menu"
        panel, layout = self.panel, self.stage.layout
        panel.show("", [""] + [" " + line for line in lines], keys)
        panel.hide_rule()
        base = panel.top + layout.line_pitch // 2
        add_banner(self.stage, panel.pictures, words, 8, base, layout.width // 80)

    def celebrate(self) -> None:
        """The last moves are often made in a hurry, so a press only ends this."""
        shell, top = self.shell, self.panel.y
        self.run(lower(shell, self._medal, top) if self._medal else fountain(shell, top), self._end)

    def _end(self) -> bool:
        if self._medal:
            self._medal.y = 0
        return True

    def press(self, button: int) -> None:
        play = self._play
        self.stage.footer.dismiss()
        just_cancelled, self.just_cancelled = self.just_cancelled, False
        if button == START:
            self.shell.go("table", "menu")
        elif button == B and just_cancelled:
            self.stage.footer.say(SECOND_B)
        elif button == B:
            play.undo()
            self.shell.go("table")
        elif button == A:
            self.shell.go("deal", self.player.game, 0, play.position[VARIANT])
        elif button == SELECT and play.game.deals:
            self.shell.go("pages", "next challenge", ("table",), self.player.game)
