"""What the game aims for on a PyBadge."""

HEAP_KB = 170  # on a 64-bit VM, for everything
SPARE_KB = 20  # of that, in every scene
SOURCE_HEAP_KB = 240  # for readable files, which the board must compile
CALL_DEPTH = 20
NAMES = 620  # one more, and a VM allocates a table for 640 further ones

# Each figure's key in the JSON report, its label, and the most that it may be.
TARGETS: dict[str, tuple[str, int]] = {
    "heap_kb": ("smallest heap for every scene, KB", HEAP_KB),
    "heap_growth_bytes": ("heap growth over 100 games, bytes", 0),
    "idle_bytes": ("allocated while idle, bytes", 0),
    "cursor_bytes": ("allocated by a cursor step, bytes", 0),
    "call_depth": ("deepest call, imports included", CALL_DEPTH),
    "cursor_instructions": ("cursor step, worst: instructions", 360_000),
    "cursor_pixels": ("cursor step, worst: pixels", 950),
    "move_median_instructions": ("move, median: instructions", 1_000_000),
    "move_median_pixels": ("move, median: pixels", 2_600),
    "move_p99_instructions": ("move, 99th percentile: instructions", 1_700_000),
    "move_p99_pixels": ("move, 99th percentile: pixels", 5_600),
    "undo_instructions": ("undo, median: instructions", 900_000),
    "undo_pixels": ("undo, median: pixels", 1_550),
    "menu_open_instructions": ("opening the menu: instructions", 2_600_000),
    "menu_open_pixels": ("opening the menu: pixels", 21_000),
    "menu_close_instructions": ("closing the menu: instructions", 520_000),
    "menu_close_pixels": ("closing the menu: pixels", 12_500),
    "page_instructions": ("any page, worst: instructions", 15_000_000),
    "page_pixels": ("any page, worst: pixels", 38_000),
    "ending_instructions": ("winning press: instructions", 16_000_000),
    "ending_pixels": ("winning press: pixels", 23_000),
    "boot_instructions": ("power-on to a long game: instructions", 33_000_000),
    "hint_median_instructions": ("hint, median: instructions", 74_000_000),
    "hint_worst_instructions": ("hint, worst: instructions", 240_000_000),
    "review_instructions": ("review, median: instructions", 760_000_000),
}
