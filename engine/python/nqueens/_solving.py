"""The calls that give solutions, or that check them."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from typing import Any, SupportsIndex

from . import _arguments, _calls, _messages, _native
from ._arguments import Pieces, Squares
from ._calls import Progress
from ._results import Sample, Setting, Solution, Verdict, Verdicts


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
    setting = Setting(_arguments.integer(n, "n"), _arguments.squares(blocked, n), piece)
    problem = _arguments.problem(n, placed, setting.blocked, piece, pieces, torus)
    call = _native.solutions(problem, _arguments.run(threads), unique)
    return _calls.results(call, setting.solution)


def solve(
    n: SupportsIndex, *, placed: Squares = (), blocked: Squares = (), piece: str = "queen",
    pieces: Pieces = None, torus: bool = False, seed: SupportsIndex = 0,
    threads: SupportsIndex | None = None, timeout: float | None = None,
) -> Solution | None:
    """Returns one solution, or None if there is none.

    Each `seed` picks a solution, and always the same one. Some are far likelier than others, so use
    `sample` for fair ones. `help(nqueens)` describes the other arguments.
    """
    setting = Setting(_arguments.integer(n, "n"), _arguments.squares(blocked, n), piece)
    call = _native.solve(
        _arguments.problem(n, placed, setting.blocked, piece, pieces, torus),
        _arguments.run(threads, timeout), _arguments.integer(seed, "seed", _arguments.UINT64),
    )
    found = _calls.result(call)
    return None if found is None else setting.solution(found)


def array(
    n: SupportsIndex, *, placed: Squares = (), blocked: Squares = (), unique: bool = False,
    piece: str = "queen", torus: bool = False, threads: SupportsIndex | None = None,
    timeout: float | None = None,
) -> memoryview:
    """Returns what `solutions` yields as one array of signed bytes, with a row for each solution.

    `numpy.asarray` takes it without a copy, and its `tolist` gives lists.
    """
    problem = _arguments.problem(n, placed, blocked, piece, None, torus)
    call = _native.array(problem, _arguments.run(threads, timeout), unique)
    return memoryview(_calls.result(call))


def sample(
    n: SupportsIndex, limit: SupportsIndex = 1, *, placed: Squares = (), blocked: Squares = (),
    seed: SupportsIndex = 0, threads: SupportsIndex | None = None, timeout: float | None = None,
    progress: Progress = None,
) -> Sample:
    """Returns `limit` random solutions for queens, or none if there are none.

    They are independent, and up to n = 20 each is exactly as likely as any other. Up to n = 1,000
    they come from a Markov chain, and the result's `exact` is False.
    """
    setting = Setting(_arguments.integer(n, "n"), _arguments.squares(blocked, n), "queen")
    call = _native.sample(
        _arguments.problem(n, placed, setting.blocked), _arguments.run(threads, timeout),
        _arguments.integer(limit, "limit", _arguments.UINT64),
        _arguments.integer(seed, "seed", _arguments.UINT64),
    )
    facts, *found = _calls.results(call, lambda value: value, progress, depth=2)
    drawn = Sample(map(setting.solution, found))
    drawn.exact = facts["exact"]
    return drawn


def most_pieces(
    n: SupportsIndex, *, placed: Squares = (), blocked: Squares = (), piece: str = "queen",
    torus: bool = False, cube: bool = False, threads: SupportsIndex | None = None,
    timeout: float | None = None,
) -> int:
    """Returns the most pieces that fit with none attacking another."""
    problem = _arguments.problem(n, placed, blocked, piece, "max", torus, cube)
    return len(_calls.result(_native.solve(problem, _arguments.run(threads, timeout), 0)) or ())


def dominate(
    n: SupportsIndex, *, independent: bool = False, threads: SupportsIndex | None = None,
    timeout: float | None = None,
) -> Solution:
    """Returns the squares of the fewest queens that occupy or attack every square.

    With `independent`, they may not attack each other.
    """
    setting = Setting(_arguments.integer(n, "n"), [], "queen")
    problem = _native.domination(setting.n, independent)
    call = _native.solve(problem, _arguments.run(threads, timeout), 0)
    return setting.solution(_calls.result(call))


def verify(
    board: Iterable[Any], *, n: SupportsIndex | None = None, placed: Squares = (),
    blocked: Squares = (), piece: str = "queen", pieces: Pieces = None, torus: bool = False,
) -> Verdict | Verdicts:
    """Says whether a board solves the problem that the other arguments state, and if not, why.

    The board is the column of each row's piece, or (row, column) pairs. By default `n` is that of
    a Solution, or else the number of pieces. A matrix whose rows are longer than a pair has a board
    in each row, and gets a verdict for each. `help(nqueens)` describes the other arguments.
    """
    rows = _arguments.listed(board)
    is_matrix = bool(rows) and isinstance(rows[0], Iterable) and len(list(rows[0])) > 2
    boards = [_arguments.board(one) for one in (rows if is_matrix else [rows])]
    if n is None:
        n = board.n if isinstance(board, Solution) else len(boards[0])
    call = _native.faults(_arguments.problem(n, placed, blocked, piece, pieces, torus), boards)
    verdicts = Verdicts(_calls.results(call, _verdict, depth=2))
    return verdicts if is_matrix else verdicts[0]


def _verdict(fault: str) -> Verdict:
    return Verdict(_messages.reworded(fault) if fault else None)
