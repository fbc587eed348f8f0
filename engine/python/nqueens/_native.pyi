"""What native.cpp defines."""

from collections.abc import Sequence
from typing import Any, ClassVar

_Pairs = Sequence[tuple[int, int]]
_Pieces = Sequence[int] | _Pairs

VERSION: str
MOST_PIECES: int


class By:
    NOTHING: ClassVar["By"]
    COLUMN: ClassVar["By"]
    SQUARE: ClassVar["By"]


class Problem:
    def __init__(
        self, n: int, placed: _Pairs, blocked: _Pairs, piece: str, pieces: int | None, torus: bool,
        /,
    ) -> None: ...


class Run:
    def __init__(self, threads: int, timeout: float | None, /) -> None: ...


class Call:
    process: int

    def next_news(self) -> tuple[list[Any], list[str], float | None, bool]: ...
    def check(self) -> None: ...
    def stop(self) -> None: ...


def count(problem: Problem, run: Run, by: By, unique: bool, journal: bytes, /) -> Call: ...
def solutions(problem: Problem, run: Run, unique: bool, /) -> Call: ...
def solve(problem: Problem, run: Run, seed: int, /) -> Call: ...
def fault(problem: Problem, pieces: _Pieces, /) -> Call: ...
def approximate(problem: Problem, run: Run, seed: int, runs: int | None, /) -> Call: ...
def draw_board(n: int, pieces: _Pieces, blocked: _Pairs, piece: str, /) -> str: ...
def heat_map(counts: Sequence[Sequence[int]], /) -> str: ...
