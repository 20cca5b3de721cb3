"""Arithmetic on `supervisor.ticks_ms()`, which wraps about 65 seconds after power-on."""

_PERIOD = 1 << 29


def since(now: int, then: int) -> int:
    """The milliseconds from `then` to `now`, up to six days."""
    return (now - then) & (_PERIOD - 1)
