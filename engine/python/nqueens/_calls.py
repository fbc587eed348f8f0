"""Waits for a call of the library. Ctrl-C, callbacks and warnings all act on this thread."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Generator
from typing import Any, Optional

from . import _native

Progress = Optional[Callable[[float], object]]


def results(
    call: _native.Call, convert: Callable[[Any], Any], progress: Progress = None, depth: int = 1,
) -> Generator[Any, None, None]:
    """However this ends, the call ends too. The user's own code is `depth` frames up."""
    process = call.process

    def check_process() -> None:
        if os.getpid() != process:
            raise RuntimeError("this search belongs to the parent process: start another here")

    try:
        is_last = False
        while not is_last:
            check_process()
            found, messages, fraction, is_last = call.next_news()
            for message in messages:
                warnings.warn(message, RuntimeWarning, stacklevel=depth + 1)
            if progress is not None and fraction is not None:
                progress(fraction)
            for value in found:
                yield convert(value)
                check_process()
        call.check()
        if progress is not None:
            progress(1.0)
    finally:
        call.stop()


def result(call: _native.Call, progress: Progress = None) -> Any:
    """For a call with one result at most."""
    found = list(results(call, lambda value: value, progress, depth=3))
    return found[0] if found else None
