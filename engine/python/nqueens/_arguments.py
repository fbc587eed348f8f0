"""Turns a caller's values, NumPy's among them, into the plain ones that the library takes."""

from __future__ import annotations

import operator
import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from typing import Any, Literal, SupportsIndex, Union

from . import _native

Squares = Iterable[Iterable[SupportsIndex]]
Pieces = Union[SupportsIndex, Literal["max"], None]
Pawns = Union[SupportsIndex, Literal["min"]]
Symmetry = Literal["half", "quarter", None]
Method = Literal["auto", "tree", "split", "search"]
Shard = Union[tuple[SupportsIndex, SupportsIndex], str]
Name = Union[str, bytes, "os.PathLike[Any]"]
Path = Union[Name, None]
Paths = Union[Name, Iterable[Name]]

INT = range(-2**31, 2**31)
NATURAL = range(2**31)
UINT64 = range(2**64)


def integer(value: SupportsIndex, name: str, fitting: range = INT) -> int:
    number = operator.index(value)
    if number not in fitting:
        raise ValueError(f"{name} is out of range: {number}")
    return number


def square(pair: Any) -> tuple[int, int]:
    try:
        row, column = pair
        return integer(row, "a row"), integer(column, "a column")
    except (TypeError, ValueError):
        raise ValueError(f"{pair!r} is no square: give (row, column), as integers") from None


def listed(items: Any) -> list[Any]:
    """An array gives plain values, which also shows whether they are booleans."""
    if isinstance(items, (Set, Mapping)) and not all(isinstance(item, Iterable) for item in items):
        raise ValueError("columns must come in the order of their rows, not as a set or a mapping")
    if hasattr(items, "tolist"):
        return list(items.tolist())
    return [list(item) if isinstance(item, Iterator) else item for item in items]


def is_boolean(value: Any) -> bool:
    return isinstance(value, bool) or getattr(value, "dtype", None) == "bool"


def squares(given: Squares, n: SupportsIndex | None = None) -> list[tuple[int, int]]:
    """Takes pairs, or where `n` is known a mask."""
    rows = listed(given) if hasattr(given, "tolist") else list(given)
    if n is None or not rows or not isinstance(rows[0], Collection):
        return [square(pair) for pair in rows]
    if not any(map(is_boolean, rows[0])):
        return squares(rows)
    mask = [list(row) for row in rows]
    size = integer(n, "n")
    if len(mask) != size or any(len(row) != size or not all(map(is_boolean, row)) for row in mask):
        raise ValueError(f"a mask must have {size} rows of {size} booleans")
    return [(row, column) for row in range(size) for column in range(size) if mask[row][column]]


def board(pieces: Iterable[Any]) -> list[int] | list[tuple[int, int]]:
    """Takes columns, or squares."""
    items = listed(pieces)
    if items and isinstance(items[0], Iterable):
        return squares(items)
    return [integer(column, "a column") for column in items]


def number_or(word: str, code: int, value: SupportsIndex | str, name: str) -> int:
    if not isinstance(value, str):
        return integer(value, name, NATURAL)
    if value != word:
        raise ValueError(f"{name} must be a number or {word!r}, not {value!r}")
    return code


def problem(
    n: SupportsIndex, placed: Squares, blocked: Squares, piece: str = "queen",
    pieces: Pieces = None, torus: bool = False, cube: bool = False, pawns: Pawns = 0,
) -> _native.Problem:
    given, closed = squares(placed, n), squares(blocked, n)
    if cube and (given or closed):
        raise ValueError("the squares of a cube cannot be placed or blocked from Python")
    return _native.Problem(
        integer(n, "n"), given, closed, piece,
        None if pieces is None else number_or("max", _native.MOST_PIECES, pieces, "pieces"),
        torus, cube, number_or("min", _native.FEWEST_PAWNS, pawns, "pawns"),
    )


def question(
    by: str | None = None, fewest_pieces: int = 0, *, unique: bool = False,
    symmetry: Symmetry = None, method: Method = "auto", plan: str | None = None,
    cross_check: bool = False, double_check: bool = False, seed: SupportsIndex = 0,
    journal: Path = None,
) -> _native.Question:
    return _native.Question(
        by or "nothing", fewest_pieces, unique, symmetry or "none", method, plan or "",
        cross_check, double_check, integer(seed, "seed", UINT64), path(journal),
    )


def shard(given: Shard | None) -> tuple[int, int] | None:
    if given is None:
        return None
    try:
        index, count = map(int, given.split("/")) if isinstance(given, str) else given
        return integer(index, "a shard"), integer(count, "the number of shards")
    except (TypeError, ValueError):
        raise ValueError(f"{given!r} is no shard: give (i, k) or 'i/k'") from None


def run(threads: SupportsIndex | None, timeout: float | None = None) -> _native.Run:
    return _native.Run(0 if threads is None else integer(threads, "threads"), timeout)


def path(journal: Path) -> bytes:
    if journal is None:
        return b""
    name = os.fsencode(journal)
    if not name or b"\0" in name:
        raise ValueError(f"{journal!r} is no name for a journal")
    return name


def paths(given: Iterable[Paths]) -> list[bytes]:
    names: list[bytes] = []
    for one in given:
        names += [path(one)] if isinstance(one, (str, bytes, os.PathLike)) else map(path, one)
    return names
