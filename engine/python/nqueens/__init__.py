"""Counts, lists, finds and checks solutions of the N-Queens puzzle.

    >>> count(8)
    92

Rows count from the top and columns from the left, both from 0. The calls share these arguments:

    n: The size of the board.
    placed: Squares that must hold a piece, as (row, column) pairs or a NumPy array of them.
    blocked: Squares that must stay empty. They do not stop attacks. Both may also be an n by n
        mask of booleans.
    piece: A name such as "queen", "rook" or "amazon", or a sum such as "queen+leaper:1,3".
    pieces: How many to place, or "max" for as many as fit. By default n.
    torus: Whether the board's opposite edges are joined.
    threads: How many to use. By default, every core that the process may use.
    timeout: Seconds after which the call raises TimeoutError.
    journal: A file that records the work. If a count is stopped, the same call resumes it.
    progress: A function that is given the share of the work done, from 0 to 1, up to ten times a
        second. It runs on the caller's thread, and if it raises an exception, so does the call.

Calls release the GIL, and Ctrl-C stops them. Bad input raises ValueError, a file that cannot be
written OSError, and a failed check of the library's own result RuntimeError.
"""

from . import _native
from ._counting import (
    approximate, count, count_by_column, count_by_pieces, count_by_square, count_dominating,
    estimate,
)
from ._journals import audit, merge, status
from ._results import (
    Approximation, Audit, Estimate, Merged, Sample, ShardResult, Solution, Status, Table, Verdict,
    Verdicts,
)
from ._solving import array, dominate, most_pieces, sample, solutions, solve, verify

__all__ = [
    "Approximation", "Audit", "Estimate", "Merged", "Sample", "ShardResult", "Solution", "Status",
    "Table", "Verdict", "Verdicts",
    "approximate", "array", "audit", "count", "count_by_column", "count_by_pieces",
    "count_by_square", "count_dominating", "dominate", "estimate", "merge", "most_pieces", "sample",
    "solutions", "solve", "status", "verify",
]
__version__ = _native.VERSION


def __dir__() -> list[str]:
    return __all__
