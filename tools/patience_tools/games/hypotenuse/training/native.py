"""Compiles the board's own table, scoring and search with numba. The originals stay as they are."""

import operator
from array import array
from collections.abc import Callable
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np
from numba import njit, types
from numba.experimental import jitclass
from numba.extending import overload

from patience.games.hypotenuse.coach import score, search, table
from patience.games.hypotenuse.rules import RULES

Numbers = np.ndarray
# Every array is signed, or numba would not let a difference of two bytes be negative.
_ARRAY = types.int32[::1]
_FIELDS = {int: types.int64, bool: types.boolean, bytearray: _ARRAY, array: _ARRAY}


class Recorder(NamedTuple):
    """Stands in for the weights, and notes which of them the scoring asks for."""

    terms: Numbers
    used: Numbers  # one number: how many of `terms` are filled


@overload(operator.getitem, strict=False)
def _record(recorder: types.Type, index: types.Type) -> Callable[..., int] | None:
    def note(recorder: Recorder, index: int) -> int:
        recorder.terms[recorder.used[0]] = index
        recorder.used[0] += 1
        return 0

    return note if getattr(recorder, "instance_class", None) is Recorder else None


@njit
def _copy(target: Numbers, source: Numbers) -> None:
    for index in range(len(source)):
        target[index] = source[index]


# What the board's code finds under these names when it is compiled.
_STANDINS: dict[str, object] = {
    "bytearray": njit(lambda count: np.zeros(count, np.int32)),
    "array": njit(lambda kind, span: np.arange(span.start, span.stop, dtype=np.int32)),
    "copy": _copy,
}


def _compiled(sample: object, names: dict[str, object]) -> Callable[..., Any]:
    """The compiled class of objects like `sample`. `names` are those of its module."""
    original = type(sample)
    arrays = {k: np.array(list(v), np.int32) for k, v in names.items() if isinstance(v, bytes)}
    methods = {
        name: FunctionType(method.__code__, names | arrays | _STANDINS)
        for name, method in vars(original).items()
        if isinstance(method, FunctionType)
    }
    fields = [(name, _FIELDS[type(field)]) for name, field in vars(sample).items()]
    compiled: Any = jitclass(type(original.__name__, (), methods), fields)
    _FIELDS[original], _STANDINS[original.__name__] = compiled.class_type.instance_type, compiled
    return compiled


_sample = search.Search(table.Table(RULES.lay_out(RULES.deal_cards(1), True)), array("b"), 0)
Table: Callable[..., table.Table] = _compiled(_sample.table, vars(table))
_compiled(_sample.scorer, vars(score))
Search: Callable[..., search.Search] = _compiled(_sample, vars(search))
