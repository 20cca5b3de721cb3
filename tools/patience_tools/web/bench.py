"""Measures the page in Chromium: `python -m` this, with the `browser` extra."""

import random
import statistics
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page

from patience import GAMES
from patience_tools import presses
from patience_tools.bench import scripts
from patience_tools.web.driving import KEYS, deal, in_chromium, peek, press, settle

_IDLE_S = 10
_ROUNDS, _PRESSES = 10, 1000
# Times each press until its picture, and each turn of the loop.
_STOPWATCH = """
const put = CanvasRenderingContext2D.prototype.putImageData, later = setTimeout;
Object.assign(window, { pressedAt: 0, drawn: [], turns: [] });
addEventListener("keydown", () => { pressedAt = performance.now(); }, true);
CanvasRenderingContext2D.prototype.putImageData = function (...details) {
  put.apply(this, details);
  if (pressedAt) drawn.push(performance.now() - pressedAt);
  pressedAt = 0;
};
window.setTimeout = (work, ms, ...rest) => later(() => {
  const start = performance.now();
  work(...rest);
  turns.push(performance.now() - start);
}, ms);
"""


def _taken(tab: Page, name: str) -> list[float]:
    return sorted(tab.evaluate(f"{name}.splice(0)"))


def _spread(times: list[float]) -> str:
    late = sum(ms > 1000 / 60 for ms in times)
    return (
        f"median {statistics.median(times):.1f} ms, worst {times[-1]:.0f}; "
        f"{late} of {len(times)} took over a frame"
    )


def _figures(tab: Page, file: Path) -> Iterator[str]:
    tools = tab.context.new_cdp_session(tab)
    tools.send("Performance.enable")

    def metric(name: str) -> float:
        found = tools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in found if each["name"] == name)

    yield f"size: {file.stat().st_size // 1000} KB"
    before = metric("ProcessTime")
    tab.goto(file.as_uri())
    settle(tab)
    yield f"processor time to the title: {metric('ProcessTime') - before:.2f} s"

    for game in GAMES:
        for move in deal(tab, scripts.recorded(game)[0]):
            press(tab, *move)
        settle(tab)
    yield "a press in four wins, until drawn: " + _spread(_taken(tab, "drawn"))

    _taken(tab, "turns")
    for game in GAMES:
        for number, move in enumerate(deal(tab, scripts.recorded(game, "lost")[0])):
            if number < 5:
                press(tab, *presses.HINT)
                settle(tab)
                press(tab, "B")
            press(tab, *move)
        for _ in range(6):  # through the review
            settle(tab)
            press(tab, "A")
    yield f"longest stall in hints and reviews: {_taken(tab, 'turns')[-1]:.0f} ms"

    _taken(tab, "drawn")
    chance, sizes = random.Random(1), []
    for number in range(_ROUNDS):
        deal(tab, scripts.recorded(GAMES[number % len(GAMES)])[0])
        press(tab, *chance.choices(list(KEYS), (5, 2, 1, 3, 4, 3, 6, 6), k=_PRESSES))
        peek(tab, "shell.go('home')")
        settle(tab)
        peek(tab, "gc.collect()")
        tools.send("HeapProfiler.collectGarbage")
        whole = tab.evaluate("vm._module.HEAPU8.length")
        sizes.append((peek(tab, "gc.mem_alloc()"), whole, int(metric("JSHeapUsedSize"))))
    yield "a random press, until drawn: " + _spread(_taken(tab, "drawn"))
    names = "Python's", "WebAssembly's", "JavaScript's"
    for name, row in zip(names, zip(*sizes, strict=True), strict=True):
        yield f"{name} KB after each {_PRESSES}: " + " ".join(str(size // 1024) for size in row)

    for state in ("idle", "hidden"):
        tab.wait_for_timeout(4000)  # for the sound to be put away
        before = metric("ProcessTime")
        tab.wait_for_timeout(_IDLE_S * 1000)
        yield f"processor while {state}: {(metric('ProcessTime') - before) / _IDLE_S:.1%}"
        # A browser with no window hides no tab.
        tab.evaluate("void Object.defineProperty(document, 'hidden', { value: true })")
        tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


if __name__ == "__main__":
    with in_chromium() as (tab, file):
        tab.add_init_script(_STOPWATCH)
        for line in _figures(tab, file):
            print(line, flush=True)
