"""Puts the page, the runtime and the board's code into one HTML file."""

import base64
import gzip
import html
import json
from pathlib import Path
from string import Template

from patience_tools.install.bytecode import as_bytecode, for_micropython
from patience_tools.install.library import licences
from patience_tools.install.tree import Tree, shrink, source_tree
from patience_tools.simulator.blinka import font_sheet
from patience_tools.web.runtime import runtime

_HERE = Path(__file__).parent
_SCRIPTS = ("screen.js", "sound.js", "buttons.js", "keeping.js", "main.js")
# The modules that the board's code expects of its firmware.
_FIRMWARE = {
    "displayio": "from patience_tools.firmware.graphics import Bitmap, Group, Palette, TileGrid",
    "microcontroller": "nvm = None",
    "traceback": "from sys import print_exception",
    "__future__": "annotations = None",
}


def _files() -> Tree:
    """What MicroPython finds on its drive."""
    tools = _HERE.parent
    ours = [*_HERE.glob("inside/*.py"), tools / "firmware/graphics.py", tools / "firmware/dirty.py"]
    files = {path: data for path, data in source_tree().items() if path.startswith("lib/")}
    files |= {f"lib/{x.relative_to(tools.parent).as_posix()}": x.read_bytes() for x in ours}
    files |= {f"lib/{name}.py": text.encode() for name, text in _FIRMWARE.items()}
    for name in ("bitmaptools", "terminalio", "vectorio"):
        files[f"lib/{name}.py"] = (tools / f"firmware/modules/{name}.py").read_bytes()
    compiled = for_micropython(as_bytecode(shrink(files)))
    return {"font": font_sheet(range(0x20, 0x7F), 6)} | dict(sorted(compiled.items()))


def page() -> bytes:
    def read(name: str) -> str:
        return (_HERE / "page" / name).read_text("utf-8")

    script, wasm = runtime()
    files = {"micropython.wasm": wasm} | _files()
    parts = {
        "style": read("style.css"),
        "licences": html.escape(read("licences.txt") + licences().decode()),
        "sizes": json.dumps({path: len(data) for path, data in files.items()}),
        "files": base64.b64encode(gzip.compress(b"".join(files.values()), mtime=0)).decode(),
        "runtime": script,
        "script": "\n".join(map(read, _SCRIPTS)),
    }
    return Template(read("page.html")).substitute(parts).encode()
