"""What the game aims for on a PyBadge, and how a count becomes an estimated time there."""

HEAP_KB = 170  # on a 64-bit VM, for everything
SOURCE_HEAP_KB = 195  # for readable files, which the board must compile
CALL_DEPTH = 20

# Each figure's key in the JSON report, its label, and the most that it may be.
TARGETS: dict[str, tuple[str, int]] = {
    "heap_kb": ("smallest heap for every screen, KB", HEAP_KB),
    "heap_growth_bytes": ("heap growth over 100 games, bytes", 0),
    "idle_bytes": ("allocated while idle, bytes", 0),
    "cursor_bytes": ("allocated by a cursor step, bytes", 0),
    "call_depth": ("deepest call, imports included", CALL_DEPTH),
    "cursor_instructions": ("cursor step, worst: instructions", 110_000),
    "cursor_pixels": ("cursor step, worst: pixels", 700),
    "move_median_instructions": ("move, median: instructions", 440_000),
    "move_median_pixels": ("move, median: pixels", 2_500),
    "move_p99_instructions": ("move, 99th percentile: instructions", 1_650_000),
    "move_p99_pixels": ("move, 99th percentile: pixels", 8_000),
    "boot_instructions": ("power-on to move 200: instructions", 220_000_000),
    "coach_heap_kb": ("smallest heap with the coach, KB", HEAP_KB),
    "hint_median_instructions": ("hint, median: instructions", 88_000_000),
    "hint_worst_instructions": ("hint, worst: instructions", 264_000_000),
}

_INSTRUCTIONS_PER_MS = 80_000
_MS_PER_PIXEL = 0.006


def estimated_ms(instructions: int, pixels: int) -> float:
    return instructions / _INSTRUCTIONS_PER_MS + pixels * _MS_PER_PIXEL
