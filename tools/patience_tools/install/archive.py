"""The game as a zip file, for someone who copies it to a drive by hand."""

import io
import zipfile
from pathlib import Path

from patience_tools.install.library import library_files, licences
from patience_tools.install.record import ZIP_RECORD, Record, checksum
from patience_tools.install.tree import BOOT, PACKAGE, Tree, game_files, is_compiled

README = "README-patience.txt"  # a plain README.txt might be the owner's
SPARE = f"{PACKAGE}/spare"
# Last on the path, the spare library neither overwrites nor hides one of the owner's.
_USE_SPARE = f'import sys\nsys.path.append("{SPARE}")\n'.encode()


def zip_tree(tree: Tree, beside: bool = False) -> Tree:
    files = game_files(tree)
    for path, content in library_files(is_compiled(tree)).items():
        files[SPARE + path.removeprefix("lib")] = content
    files[f"{SPARE}/LICENSE"] = licences()
    files[README] = Path(__file__).with_name(README).read_text().replace("\n", "\r\n").encode()
    files["code.py"] = _USE_SPARE + files["code.py"]
    if beside:
        del files[BOOT], files["code.py"]
    record = Record({path: checksum(content) for path, content in sorted(files.items())})
    return files | {ZIP_RECORD: record.encode()}


def write_zip(target: Path, files: Tree) -> None:
    """The same bytes for the same files, with code.py last."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(files, key=lambda path: (path == "code.py", path)):
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, files[path], zipfile.ZIP_DEFLATED)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(buffer.getvalue())
