"""Keeps the default run short: of many cases of one kind, the rest wait for --soak."""

from itertools import product

import pytest


def mostly_soak(names, cases, quick=1):
    """As `parametrize`. `quick` is how many of the first always run, or a list of those that do."""
    cases = list(cases)
    quick = cases[:quick] if isinstance(quick, int) else quick
    assert all(case in cases for case in quick)

    def marked(case):
        values = case if "," in names else [case]
        return pytest.param(*values, marks=() if case in quick else pytest.mark.soak)

    return pytest.mark.parametrize(names, [marked(case) for case in cases])


def crossed(names, *lists):
    """Every combination. Those that always run are the fewest that have each value once."""
    turns = range(max(map(len, lists)))
    quick = [tuple(values[turn % len(values)] for values in lists) for turn in turns]
    return mostly_soak(names, product(*lists), quick)
