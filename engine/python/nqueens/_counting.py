"""The calls that count, or that estimate a count."""

from __future__ import annotations

from typing import Any, Literal, SupportsIndex, overload

from . import _arguments, _calls, _native
from ._arguments import Method, Path, Pawns, Pieces, Shard, Squares, Symmetry
from ._calls import Progress
from ._results import Approximation, Estimate, ShardResult, Table


@overload
def count(
    n: SupportsIndex, *, placed: Squares = (), blocked: Squares = (), unique: bool = False,
    piece: str = "queen", pieces: Pieces = None, torus: bool = False, cube: bool = False,
    pawns: Pawns = 0, symmetry: Symmetry = None, method: Method = "auto", plan: str | None = None,
    shard: None = None, cross_check: bool = False, double_check: bool = False,
    seed: SupportsIndex = 0, threads: SupportsIndex | None = None, timeout: float | None = None,
    journal: Path = None, progress: Progress = None,
) -> int: ...


@overload
def count(n: SupportsIndex, *, shard: Shard, **others: Any) -> ShardResult: ...


def count(  # type: ignore[misc]
    n: SupportsIndex, *, placed: Squares = (), blocked: Squares = (), unique: bool = False,
    piece: str = "queen", pieces: Pieces = None, torus: bool = False, cube: bool = False,
    pawns: Pawns = 0, symmetry: Symmetry = None, method: Method = "auto", plan: str | None = None,
    shard: Shard | None = None, cross_check: bool = False, double_check: bool = False,
    seed: SupportsIndex = 0, threads: SupportsIndex | None = None, timeout: float | None = None,
    journal: Path = None, progress: Progress = None,
) -> int | ShardResult:
    """Returns the exact number of solutions.

    Args:
        unique: Solutions that are rotations or reflections of each other count as one.
        cube: The board has n layers. Its squares cannot be placed or blocked from Python.
        pawns: How many pawns to place between the queens, or "min" for as few as they need.
        symmetry: "half" or "quarter", for only the solutions that this turn leaves unchanged.
        method: "auto", "tree", "split" or "search".
        plan: One version of a method, such as "split/1".
        shard: (i, k) or "i/k" does only share i of k, from 1, into the journal. The result is then
            a ShardResult, which has no count: `merge` adds up the journals.
        cross_check: Counts under two plans, and checks by a plain sample and a Monte Carlo count,
            which follow `seed`. Any difference raises RuntimeError.
        double_check: Counts by two methods, and raises RuntimeError if they differ.

    `help(nqueens)` describes the other arguments.
    """
    problem = _arguments.problem(n, placed, blocked, piece, pieces, torus, cube, pawns)
    question = _arguments.question(
        unique=unique, symmetry=symmetry, method=method, plan=plan, cross_check=cross_check,
        double_check=double_check, seed=seed, journal=journal,
    )
    run = _arguments.run(threads, timeout)
    found = _calls.result(_native.count(problem, run, question, _arguments.shard(shard)), progress)
    return int(found["count"]) if shard is None else ShardResult(**found)


def count_by_column(
    n: SupportsIndex, *, placed: Squares = (), blocked: Squares = (), piece: str = "queen",
    torus: bool = False, threads: SupportsIndex | None = None, timeout: float | None = None,
    journal: Path = None, progress: Progress = None,
) -> Table:
    """Returns, for each column, how many solutions have the top row's piece there.

    `help(nqueens)` describes the arguments.
    """
    problem = _arguments.problem(n, placed, blocked, piece, None, torus)
    question = _arguments.question(by="column", journal=journal)
    call = _native.count(problem, _arguments.run(threads, timeout), question, None)
    return Table(_calls.result(call, progress)["counts"][0])


def count_by_square(
    n: SupportsIndex, *, placed: Squares = (), blocked: Squares = (), piece: str = "queen",
    torus: bool = False, threads: SupportsIndex | None = None, timeout: float | None = None,
    journal: Path = None, progress: Progress = None,
) -> Table:
    """Returns a table in which `[row][column]` is how many solutions have a piece on that square.

    `help(nqueens)` describes the arguments.
    """
    problem = _arguments.problem(n, placed, blocked, piece, None, torus)
    question = _arguments.question(by="square", journal=journal)
    call = _native.count(problem, _arguments.run(threads, timeout), question, None)
    return Table(map(tuple, _calls.result(call, progress)["counts"]))


def count_by_pieces(
    n: SupportsIndex, *, fewest: SupportsIndex = 0, most: SupportsIndex | Literal["max"] = "max",
    placed: Squares = (), blocked: Squares = (), unique: bool = False, piece: str = "queen",
    torus: bool = False, cube: bool = False, threads: SupportsIndex | None = None,
    timeout: float | None = None, journal: Path = None, progress: Progress = None,
) -> dict[int, int]:
    """Returns the number of solutions for each number of pieces from `fewest` to `most`.

    `help(nqueens)` and `help(count)` describe the other arguments.
    """
    problem = _arguments.problem(n, placed, blocked, piece, most, torus, cube)
    first = _arguments.integer(fewest, "fewest", _arguments.NATURAL)
    question = _arguments.question("pieces", first, unique=unique, journal=journal)
    call = _native.count(problem, _arguments.run(threads, timeout), question, None)
    return dict(enumerate(_calls.result(call, progress)["counts"][0], first))


def count_dominating(
    n: SupportsIndex, *, independent: bool = False, unique: bool = False,
    threads: SupportsIndex | None = None, timeout: float | None = None, journal: Path = None,
    progress: Progress = None,
) -> int:
    """Returns how many placements `dominate` could have given."""
    problem = _native.domination(_arguments.integer(n, "n"), independent)
    question = _arguments.question(unique=unique, journal=journal)
    call = _native.count(problem, _arguments.run(threads, timeout), question, None)
    return int(_calls.result(call, progress)["count"])


def estimate(
    n: SupportsIndex, *, placed: Squares = (), blocked: Squares = (), unique: bool = False,
    piece: str = "queen", pieces: Pieces = None, torus: bool = False, cube: bool = False,
    pawns: Pawns = 0, symmetry: Symmetry = None, method: Method = "auto", plan: str | None = None,
    shard: Shard | None = None, by: Literal["column", "square", None] = None,
    seed: SupportsIndex = 0, threads: SupportsIndex | None = None, timeout: float | None = None,
    progress: Progress = None,
) -> Estimate:
    """Estimates what `count` would cost with these arguments, from a sample of its work.

    With `by` it is the cost of `count_by_column` or `count_by_square`. It samples for `timeout`
    seconds, or for three.
    """
    problem = _arguments.problem(n, placed, blocked, piece, pieces, torus, cube, pawns)
    question = _arguments.question(
        by, unique=unique, symmetry=symmetry, method=method, plan=plan, seed=seed,
    )
    run = _arguments.run(threads, timeout)
    call = _native.estimate(problem, run, question, _arguments.shard(shard))
    return Estimate(**_calls.result(call, progress))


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
    return Approximation(**_calls.result(call, progress))
