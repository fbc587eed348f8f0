"""Counts, lists, finds and checks solutions of the N-Queens puzzle.

    >>> count(8)
    92

Rows count from the top and columns from the left, both from 0. The calls share these arguments:

    n: The size of the board.
    placed: Squares that must hold a piece, as (row, column) pairs or a NumPy array of them.
    blocked: Squares that must stay empty. They do not stop attacks.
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

from __future__ import annotations

from collections.abc import Generator, Iterable
from typing import Any, SupportsIndex

from . import _arguments, _calls, _messages, _native
from ._arguments import Path, Pieces, Squares
from ._calls import Progress
from ._results import Approximation, Setting, Solution, Table, Verdict

__all__ = [
    "Approximation", "Solution", "Table", "Verdict",
    "approximate", "count", "count_by_column", "count_by_square", "solutions", "solve", "verify",
]
__version__ = _native.VERSION


def count(
    n: SupportsIndex, *, placed: Squares = (), blocked: Squares = (), unique: bool = False,
    piece: str = "queen", pieces: Pieces = None, torus: bool = False,
    threads: SupportsIndex | None = None, timeout: float | None = None, journal: Path = None,
    progress: Progress = None,
) -> int:
    """Returns the exact number of solutions.

    With `unique`, solutions that are rotations or reflections of each other count as one.
    `help(nqueens)` describes the other arguments.
    """
    problem = _arguments.problem(n, placed, blocked, piece, pieces, torus)
    run = _arguments.run(threads, timeout)
    call = _native.count(problem, run, _native.By.NOTHING, unique, _arguments.path(journal))
    return int(_calls.result(call, progress))


def count_by_column(
    n: SupportsIndex, *, placed: Squares = (), blocked: Squares = (), piece: str = "queen",
    torus: bool = False, threads: SupportsIndex | None = None, timeout: float | None = None,
    journal: Path = None, progress: Progress = None,
) -> Table:
    """Returns, for each column, how many solutions have the top row's piece there.

    `help(nqueens)` describes the arguments.
    """
    problem = _arguments.problem(n, placed, blocked, piece, None, torus)
    run = _arguments.run(threads, timeout)
    call = _native.count(problem, run, _native.By.COLUMN, False, _arguments.path(journal))
    return Table(_calls.result(call, progress)[0])


def count_by_square(
    n: SupportsIndex, *, placed: Squares = (), blocked: Squares = (), piece: str = "queen",
    torus: bool = False, threads: SupportsIndex | None = None, timeout: float | None = None,
    journal: Path = None, progress: Progress = None,
) -> Table:
    """Returns a table in which `[row][column]` is how many solutions have a piece on that square.

    `help(nqueens)` describes the arguments.
    """
    problem = _arguments.problem(n, placed, blocked, piece, None, torus)
    run = _arguments.run(threads, timeout)
    call = _native.count(problem, run, _native.By.SQUARE, False, _arguments.path(journal))
    return Table(map(tuple, _calls.result(call, progress)))


def approximate(
    n: SupportsIndex, *, placed: Squares = (), blocked: Squares = (), seed: SupportsIndex = 0,
    runs: SupportsIndex | None = None, threads: SupportsIndex | None = None,
    timeout: float | None = None, progress: Progress = None,
) -> Approximation:
    """Estimates the number of solutions for queens by Monte Carlo, for n up to 1,000.

    It works for `timeout` seconds, or for three. With `runs` it makes that many runs instead, so
    that the same `seed` gives the same estimate. `help(nqueens)` describes the other arguments.
    """
    call = _native.approximate(
        _arguments.problem(n, placed, blocked), _arguments.run(threads, timeout),
        _arguments.integer(seed, "seed", _arguments.UINT64),
        None if runs is None else _arguments.integer(runs, "runs", _arguments.UINT64),
    )
    found = _calls.result(call, progress)
    return Approximation(found.log10, found.log10_error, found.met_solution, found.runs)


def solutions(
    n: SupportsIndex, *, placed: Squares = (), blocked: Squares = (), unique: bool = False,
    piece: str = "queen", pieces: Pieces = None, torus: bool = False,
    threads: SupportsIndex | None = None,
) -> Generator[Solution, None, None]:
    """Yields every solution, in lexicographic order and in bounded memory.

    With `unique`, it yields only the least of those that are rotations or reflections of each
    other. The search works a little ahead of its reader, and ends when the iterator is closed or
    dropped. In a forked child, an inherited iterator raises RuntimeError. `help(nqueens)` describes
    the other arguments.
    """
    setting = Setting(_arguments.integer(n, "n"), _arguments.squares(blocked), piece)
    problem = _arguments.problem(n, placed, setting.blocked, piece, pieces, torus)
    call = _native.solutions(problem, _arguments.run(threads), unique)
    return _calls.results(call, setting.solution)


def solve(
    n: SupportsIndex, *, placed: Squares = (), blocked: Squares = (), piece: str = "queen",
    pieces: Pieces = None, torus: bool = False, seed: SupportsIndex = 0,
    threads: SupportsIndex | None = None, timeout: float | None = None,
) -> Solution | None:
    """Returns one solution, or None if there is none.

    A `seed` other than 0 gives a random solution, and always the same one. `help(nqueens)`
    describes the other arguments.
    """
    setting = Setting(_arguments.integer(n, "n"), _arguments.squares(blocked), piece)
    call = _native.solve(
        _arguments.problem(n, placed, setting.blocked, piece, pieces, torus),
        _arguments.run(threads, timeout), _arguments.integer(seed, "seed", _arguments.UINT64),
    )
    found = _calls.result(call)
    return None if found is None else setting.solution(found)


def verify(
    board: Iterable[Any], *, n: SupportsIndex | None = None, placed: Squares = (),
    blocked: Squares = (), piece: str = "queen", pieces: Pieces = None, torus: bool = False,
) -> Verdict:
    """Says whether a board solves the problem that the other arguments state, and if not, why.

    The board is the column of each row's piece, or (row, column) pairs. By default `n` is that of
    a Solution, or else the number of pieces. `help(nqueens)` describes the other arguments.
    """
    given = _arguments.board(board)
    if n is None:
        n = board.n if isinstance(board, Solution) else len(given)
    problem = _arguments.problem(n, placed, blocked, piece, pieces, torus)
    fault = _calls.result(_native.fault(problem, given))
    return Verdict(fault and _messages.reworded(fault))
