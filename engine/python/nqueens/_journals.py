"""The calls that read journals. Each takes any number of files, or one list of them."""

from __future__ import annotations

from typing import SupportsIndex

from . import _arguments, _calls, _native
from ._arguments import Paths
from ._calls import Progress
from ._results import Audit, Merged, Status


def status(*journals: Paths, timeout: float | None = None) -> list[Status]:
    """Says how far the journals have come, for each count and plan. They may be in use."""
    call = _native.status(_arguments.paths(journals), _arguments.run(None, timeout))
    return [Status(**found) for found in _calls.results(call, dict, depth=2)]


def merge(*journals: Paths, timeout: float | None = None) -> Merged:
    """Adds up the journals of one count. Records or plans that differ raise RuntimeError."""
    call = _native.merge(_arguments.paths(journals), _arguments.run(None, timeout))
    return Merged(**_calls.result(call))


def audit(
    *journals: Paths, sample: SupportsIndex = 32, seed: SupportsIndex = 0, plain: bool = False,
    threads: SupportsIndex | None = None, timeout: float | None = None, progress: Progress = None,
) -> Audit:
    """Counts a random `sample` of the journals' units again.

    It uses another instruction set, or with `plain` the slow version that has no kernels.
    """
    call = _native.audit(
        _arguments.paths(journals), _arguments.run(threads, timeout),
        _arguments.integer(sample, "sample", _arguments.UINT64),
        _arguments.integer(seed, "seed", _arguments.UINT64), plain,
    )
    return Audit(**_calls.result(call, progress))
