"""Sets up .venv in the checkout if need be, and runs `patience` or the tests in it.

python3 tools/run.py play [ARGUMENTS]    or any other command of `patience`
python3 tools/run.py test [ARGUMENTS]    pytest
"""

import signal

# Before the other imports: with nothing to tidy up, Ctrl-C can end this script on the spot.
if __name__ == "__main__" and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
    signal.signal(signal.SIGINT, signal.SIG_DFL)

import hashlib
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
OLDEST_PYTHON = (3, 11)


def step(what: str, *command: str) -> None:
    with suppress(OSError):
        os.write(2, f"{what}...\n".encode())
    # Standard input and output belong to the command that follows.
    done = subprocess.run(command, input="", capture_output=True, text=True, errors="replace")
    if done.returncode:
        advice = " failed: see above. Run the same command to try again."
        sys.exit(done.stdout + done.stderr + what + advice)


def hand_over(*arguments: str) -> int:
    """Run the venv's Python. Signals are for it alone, since the game saves before it ends."""
    # -P keeps the working folder, whose code.py may shadow a standard module, off the path.
    command = [PYTHON, "-P", "-m", *arguments]
    if os.name == "posix":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return subprocess.call(command)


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
    if arguments[:1] == ["test"]:
        set_up("[test]")
        os.chdir(ROOT)
        return hand_over("pytest", *arguments[1:])
    set_up("")
    return hand_over("patience_tools", *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except OSError as error:
        sys.exit(f"Cannot set up .venv: {error}")
