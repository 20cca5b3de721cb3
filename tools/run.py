"""Sets up .venv in the checkout if need be, and runs `patience` or the tests in it.

python3 tools/run.py play [ARGUMENTS]    or any other command of `patience`
python3 tools/run.py test [ARGUMENTS]    pytest
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
OLDEST_PYTHON = (3, 11)


def step(what: str, *command: str) -> None:
    print(what + "...", file=sys.stderr)
    # Standard output belongs to the command that follows, and so does standard input.
    if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(what + " failed: see above. Run the same command to try again.")


def set_up(extra: str) -> None:
    """Install the project, unless this pyproject.toml has been installed from this place."""
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / ("installed" + extra)
    if os.path.exists(PYTHON) and stamp.exists() and stamp.read_text() == wanted:
        return
    if not (os.path.exists(PYTHON) and list(VENV.glob("installed*"))):
        step("Making .venv", sys.executable, "-I", "-m", "venv", "--clear", str(VENV))
    pip = (PYTHON, "-P", "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    step("Installing", *pip, "--editable", str(ROOT) + extra)
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Pocket Patience needs Python 3.11 or later.")
    # -P keeps the working folder, whose code.py may shadow a standard module, off the path.
    if arguments[:1] == ["test"]:
        set_up("[test]")
        return subprocess.call([PYTHON, "-P", "-m", "pytest", *arguments[1:]], cwd=ROOT)
    set_up("")
    return subprocess.call([PYTHON, "-P", "-m", "patience_tools", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
