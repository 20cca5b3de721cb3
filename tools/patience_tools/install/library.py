"""adafruit_display_text, which the game shares with the owner's programs and so never alters."""

from collections.abc import Mapping
from importlib.metadata import PackagePath, distribution

from patience_tools.install.bytecode import as_bytecode
from patience_tools.install.draft import within


def forms(*modules: str) -> list[str]:
    """The paths from which the firmware might import these modules."""
    return [module + ending for module in modules for ending in ("", ".py", ".mpy")]


LIBRARY = "lib/adafruit_display_text"
LIBRARY_FORMS = forms("adafruit_display_text", LIBRARY)  # in the firmware's order of search
TICKS_FORMS = forms("adafruit_ticks", "lib/adafruit_ticks")  # the library's bitmap_label imports it
_BYTECODE = b"C\x06"  # how an .mpy for CircuitPython 9 or 10 starts
_FIXED_LENGTH = b"Please provide a max"  # labels before version 2.20 ask for their length


def library_files(bytecode: bool = False) -> dict[str, bytes]:
    """The library and what it imports: as published, or compiled as Adafruit's bundle has it."""
    files = {f"lib/{file}": file.read_binary() for file in _published() if file.suffix == ".py"}
    return as_bytecode(files) if bytecode else files


def licences() -> bytes:
    return b"\n".join(file.read_binary() for file in _published() if file.name == "LICENSE")


def _published() -> list[PackagePath]:
    names = ("adafruit-circuitpython-display-text", "adafruit-circuitpython-ticks")
    return [file for name in names for file in distribution(name).files or []]


def find(files: Mapping[str, bytes]) -> str | None:
    """Where among a drive's files the firmware would find the library."""
    modules = [path for path in files if path.endswith((".py", ".mpy"))]
    return next((form for form in LIBRARY_FORMS if any(within(p, form) for p in modules)), None)


def fault(files: Mapping[str, bytes], place: str) -> str | None:
    """Why the game cannot use the library at that place, if it cannot."""
    for module, needed in (("__init__", b"LabelBase"), ("label", b"Label")):
        name = f"{module}.py" if f"{place}/{module}.py" in files else f"{module}.mpy"
        content = files.get(f"{place}/{name}")
        if content is None:
            return f"it has no {module}.py or {module}.mpy"
        if name.endswith(".mpy") and not content.startswith(_BYTECODE):
            return f"its {name} was not made for CircuitPython 9 or 10"
        if needed not in content or _FIXED_LENGTH in content:
            return f"its {name} is damaged, or older than version 2.20"
    return None
