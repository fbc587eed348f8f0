"""Turns a caller's values, NumPy's among them, into the plain ones that the library takes."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Mapping, Set
from typing import Any, Literal, SupportsIndex, Union

from . import _native

Squares = Iterable[Iterable[SupportsIndex]]
Pieces = Union[SupportsIndex, Literal["max"], None]
Path = Union[str, bytes, "os.PathLike[Any]", None]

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


def squares(pairs: Squares) -> list[tuple[int, int]]:
    return [square(pair) for pair in pairs]


def board(pieces: Iterable[Any]) -> list[int] | list[tuple[int, int]]:
    """Takes columns, or squares."""
    items = list(pieces)
    if items and isinstance(items[0], Iterable):
        return squares(items)
    if isinstance(pieces, (Set, Mapping)):
        raise ValueError("columns must come in the order of their rows, not as a set or a mapping")
    return [integer(column, "a column") for column in items]


def problem(
    n: SupportsIndex, placed: Squares, blocked: Squares, piece: str = "queen",
    pieces: Pieces = None, torus: bool = False,
) -> _native.Problem:
    number = None
    if isinstance(pieces, str):
        if pieces != "max":
            raise ValueError(f"pieces must be a number or 'max', not {pieces!r}")
        number = _native.MOST_PIECES
    elif pieces is not None:
        number = integer(pieces, "pieces", NATURAL)
    return _native.Problem(integer(n, "n"), squares(placed), squares(blocked), piece, number, torus)


def run(threads: SupportsIndex | None, timeout: float | None = None) -> _native.Run:
    return _native.Run(0 if threads is None else integer(threads, "threads"), timeout)


def path(journal: Path) -> bytes:
    if journal is None:
        return b""
    name = os.fsencode(journal)
    if not name or b"\0" in name:
        raise ValueError(f"{journal!r} is no name for a journal")
    return name
