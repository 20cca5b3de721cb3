"""Arithmetic on `supervisor.ticks_ms()`, which wraps about 65 seconds after power-on."""

WRAP = (1 << 29) - 1


def since(now: int, then: int) -> int:
    """The milliseconds from `then` to `now`, up to six days."""
    return (now - then) & WRAP
