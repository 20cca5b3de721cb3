"""The seams are typed: each of these slips fails mypy. It needs the `lint` extra."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SLIPS = [
    ("games/calculation/coach/hints.py", "def think", "def muse", "games/calculation/__init__"),
    ("scenes/pages.py", "pages.settings import", "pages.setings import", "scenes/pages"),
    ("pages/lost.py", "table.open_menu()", "table.open_meun()", "pages/lost"),
    ("ui/power.py", "self._host.battery()", "self._host.batery()", "ui/power"),
    ("drawing/sheets.py", "sprite.hidden = True", "sprite.hiden = True", "drawing/sheets"),
]  # fmt: skip


@pytest.mark.soak
def test_slips_at_the_seams_fail_mypy(tmp_path):
    pytest.importorskip("mypy")
    for name in ("lib", "tools/stubs", "hardware"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for name, right, wrong, _ in SLIPS:
        file = tmp_path / "lib/patience" / name
        assert right in file.read_text()
        file.write_text(file.read_text().replace(right, wrong))
    command = [sys.executable, "-m", "mypy", "lib"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    blamed = {line.split(".py:")[0] for line in output.splitlines() if ": error:" in line}
    assert blamed == {"lib/patience/" + slip[-1] for slip in SLIPS}
