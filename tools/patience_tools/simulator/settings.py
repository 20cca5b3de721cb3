"""`os.getenv`: reads settings.toml as CircuitPython 9.2 does, which is not quite as TOML."""

import re

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(#.*)?')


def getenv(toml: bytes, key: str) -> str | int | None:
    """The first line for a key counts, and nothing after a [table] does."""
    for line in toml.decode(errors="replace").partition("\0")[0].split("\n"):
        name, equals, value = (part.strip(" \t\r\f\v") for part in line.partition("="))
        if name.startswith("["):
            break
        if name != key or not equals:
            continue
        if quoted := _QUOTED.fullmatch(value):
            return re.sub(r'\\(["\\])', r"\1", quoted[1])
        return int(value.partition("#")[0], 0)  # the firmware raises ValueError too
    return None


def to_toml(settings: dict[str, str | int]) -> bytes:
    lines = (f'{k} = "{v}"' if isinstance(v, str) else f"{k} = {v}" for k, v in settings.items())
    return "\n".join(lines).encode()
