"""Gives the board's code modules and builtins of its own, leaving the PC's untouched."""

import __future__

import builtins
import functools
import importlib.util
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from patience_tools import firmware
from patience_tools.firmware import boardspecs

_STANDINS = Path(firmware.__file__).parent
_PREFIX = firmware.__name__ + "."
# The stand-ins that hold a board's state are made anew at each power-on. The rest are the PC's.
_STATEFUL = ("circuit", "modules")
_LIBRARY = "adafruit_display_text"


@functools.cache
def _compiled(path: Path, _changed: int) -> CodeType:
    # The firmware never evaluates an annotation.
    flags = __future__.annotations.compiler_flag
    return compile(path.read_bytes(), path, "exec", flags, dont_inherit=True)


@functools.cache
def _standin_code(name: str) -> CodeType:
    return _compiled(_STANDINS / f"{name.replace('.', '/')}.py", 0)


@functools.cache
def _library_folder() -> Path:
    spec = importlib.util.find_spec(_LIBRARY)
    assert spec and spec.origin
    return Path(spec.origin).parent


@functools.cache
def _source(folder: Path, name: str) -> tuple[Path, str] | None:
    """A module's file, and its path on the drive. Cached, because tests boot by the thousand."""
    top, *rest = name.split(".")
    base = folder.joinpath(*rest)
    for path in (base / "__init__.py", Path(f"{base}.py")):
        if path.is_file():
            return path, f"/lib/{top}/{path.relative_to(folder).as_posix()}"
    return None


class Importer:
    """The modules of one power-on. `modules` is what the board sees as `sys.modules`."""

    def __init__(self, board: str, package: Path, missing: Collection[str]) -> None:
        self.modules: dict[str, Any] = {}
        self.firmware: dict[str, Any] = {}
        self.builtins = vars(builtins) | {"__import__": self._import}
        self.drive_files: dict[str, Path] = {}
        self._missing = missing
        self._hardware = boardspecs.modules(board) + boardspecs.DRAWING
        self._packages = {"patience": package, _LIBRARY: _library_folder()}
        self._standins: dict[str, ModuleType] = {}
        self._for_standins = vars(builtins) | {"__import__": self._import_for_standin}

    def standin(self, name: str) -> Any:
        if name not in self._standins:
            self._standins[name] = module = ModuleType(name)
            vars(module)["__builtins__"] = self._for_standins
            exec(_standin_code(name), vars(module))
        return self._standins[name]

    def _import_for_standin(self, name: str, *details: Any) -> Any:
        if name == firmware.__name__:
            children = {child: self._either(_PREFIX + child) for child in details[2]}
            return SimpleNamespace(**children)
        return self.standin("modules." + name) if name in self._hardware else self._either(name)

    def _either(self, name: str) -> Any:
        short = name.removeprefix(_PREFIX)
        return self.standin(short) if short.startswith(_STATEFUL) else importlib.import_module(name)

    def run(self, path: Path) -> None:
        self._execute(ModuleType("__main__"), path)

    def _execute(self, module: ModuleType, path: Path) -> None:
        vars(module)["__builtins__"] = self.builtins
        exec(_compiled(path, path.stat().st_mtime_ns), vars(module))

    def load(self, name: str) -> Any:
        if name in self.modules:
            return self.modules[name]
        top = name.partition(".")[0]
        if name not in self._missing:
            if name in self.firmware:
                return self.firmware[name]
            if top in self._packages:
                if source := _source(self._packages[top], name):
                    return self._load_file(name, *source)
            elif name in self.drive_files:
                return self._load_file(name, self.drive_files[name], f"/{name}.py")
            elif name in self._hardware:
                return self.standin("modules." + name)
        raise ImportError(f"no module named '{name}'")

    def _load_file(self, name: str, path: Path, on_drive: str) -> Any:
        parent_name, _, child = name.rpartition(".")
        parent = self.load(parent_name) if parent_name else None
        if name in self.modules:  # its package has imported it
            return self.modules[name]
        self.modules[name] = module = ModuleType(name)
        module.__file__ = on_drive
        try:
            self._execute(module, path)
        except BaseException:
            self.modules.pop(name, None)
            raise
        if parent:
            setattr(parent, child, module)
        return module

    def _import(
        self,
        name: str,
        scope: Any = None,
        _locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        if level:
            keep = level - scope["__file__"].endswith("__init__.py")
            name = ".".join(filter(None, [scope["__name__"].rsplit(".", keep)[0], name]))
        module = self.load(name)
        if not fromlist:
            return self.load(name.partition(".")[0])
        for child in fromlist:
            if child != "*" and not hasattr(module, child):
                # Even a module that is only half imported, as in a circle of imports.
                setattr(module, child, self.load(f"{name}.{child}"))
        return module

    def adopt(self, value: Any) -> Any:
        """A copy of something made with the PC's `patience` package, made with the board's."""
        if isinstance(value, ModuleType):
            return self.load(value.__name__)
        kind: Callable[..., Any] = type(value)
        if kind.__module__.startswith("patience."):
            twin = object.__new__(getattr(self.load(kind.__module__), kind.__name__))
            vars(twin).update({name: self.adopt(part) for name, part in vars(value).items()})
            return twin
        return kind(value) if isinstance(value, bytearray | list | dict | set) else value
