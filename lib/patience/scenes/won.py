"""A win: the cards leap, over its figures. The table's layers stay behind them."""

from __future__ import annotations

from patience.buttons import SELECT, START, A, B
from patience.drawing.banner import add_banner
from patience.drawing.layout import COLUMNS
from patience.pages.fountain import fountain
from patience.player.booking import medal
from patience.player.progress import ALL, BEST_SECONDS, CHALLENGE, HELPED, OPENED, STREAK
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
        # The last moves are often made in a hurry, so a press only ends it.
        scene.run(fountain(shell, scene.panel.y), lambda: True)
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
        deal = f"Deal {play.session.deal}" if play.session.deal else "Own deal"
        time = "Time " + clock(progress.seconds)
        if progress.flags & HELPED:
            verdict = "With the coach's help"
        elif progress.flags & OPENED:
            time, verdict = "", "Opened from a record"
        else:
            figures = progress.row(ALL)
            best = "Best time!" if progress.seconds == figures[BEST_SECONDS] else ""
            verdict = row(f"Streak {figures[STREAK]}", best)
        if progress.flags & CHALLENGE:
            won = ("", "[BRONZE]", "[SILVER]", "[GOLD]")[medal(progress, progress.challenge)]
            deal = row(f"Challenge {progress.challenge + 1}", won, COLUMNS)
        lines = [deal, row(f"{play.session.move_count} moves", time), verdict]
        if play.game.deals:
            lines.append("[SEL] next challenge")
        keys = "[A] new [B] undo [START] menu"
        panel, layout = self.panel, self.stage.layout
        panel.show("", [""] + [" " + line for line in lines], keys)
        panel.hide_rule()
        base = panel.top + layout.line_pitch // 2
        add_banner(self.stage, panel.pictures, "You won!", 8, base, layout.width // 80)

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
