"""Lets numba compile the Hypotenuse coach's own search and scoring, unchanged."""

import inspect
import operator
from typing import Any, NamedTuple

from numba.extending import overload, register_jitable

from patience import load
from patience.games.hypotenuse.coach.table import copy
from patience.rules.cards import shuffle

_PARTS = ("order", "piles", "runs", "score", "search", "steps", "table")
# The functions allocate nothing, and counting references would take longer than their work.
_UNCOUNTED: Any = {"_nrt": False}


class Recorder(NamedTuple):
    """Stands in for the weights, and notes which of them the scoring asks for."""

    terms: Any
    used: Any  # one number: how many of `terms` are filled


@overload(operator.getitem, jit_options=_UNCOUNTED)
def _record(recorder: Any, index: Any) -> Any:
    def note(recorder: Any, index: Any) -> Any:
        recorder.terms[recorder.used[0]] = index
        recorder.used[0] += 1
        return 0

    return note if getattr(recorder, "instance_class", None) is Recorder else None


@overload(copy, jit_options=_UNCOUNTED)
def _copy(target: Any, source: Any) -> Any:
    def by_loop(target: Any, source: Any) -> Any:
        for index in range(len(source)):
            target[index] = source[index]

    return by_loop


register_jitable(shuffle)
for _part in _PARTS:
    _module = load("coach.hypotenuse_" + _part)
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__ and _function is not copy:
            register_jitable(**_UNCOUNTED)(_function)
