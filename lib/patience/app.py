"""The whole game, a step at a time, on any host. After a crash it asks how to start again."""

from __future__ import annotations

import gc

from patience.files import BROKEN
from patience.host import Saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patience.crash import CrashScreen
    from patience.host import Host
    from patience.ui.shell import Shell

_CRASHED_MS = 10


class App:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.shell: Shell | None = None  # once it has started, and until it crashes
        self._crash: CrashScreen | None = None

    def step(self) -> int:
        """Returns the milliseconds to sleep before the next. Under 10, something is under way."""
        try:
            if self.shell:
                return self.shell.step()
            choice = self._crash.step() if self._crash else (True, True)
            if not choice:
                return _CRASHED_MS
            self._crash = None
            return self._start(*choice)
        except Exception as error:
            self._crashed(error)
            return _CRASHED_MS

    def close(self) -> None:
        """Save now, wherever that is possible."""
        if self.shell:
            self.shell.saver.close()

    def _start(self, resume: bool, saving: bool) -> int:
        # Imported here, so that a damaged file is reported like any other crash.
        from patience.drawing.stage import Stage

        stage = Stage(self.host)  # its sheets need long gaps, so they come before the other code
        from patience.ui.shell import Shell

        shell = Shell(self.host, stage, self.host.saves() if saving else Saves(), resume)
        pause = shell.step()
        self.shell = shell
        return pause

    def _crashed(self, error: Exception) -> None:
        if not self.shell and isinstance(error, BROKEN):
            self.host.cannot_start()
        elif isinstance(error, MemoryError):
            try:
                self.close()  # what was played is sound
            except MemoryError:
                pass
        self.shell = None
        self.host.display.root_group = None  # type: ignore[assignment]
        gc.collect()
        from patience.crash import CrashScreen

        self._crash = CrashScreen(self.host, error)
