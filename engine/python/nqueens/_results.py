"""What the calls return. All of it is plain data, which can be compared and pickled."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from . import _native

# A notebook would be slow to show a wider board.
WIDEST_SHOWN = 100


class Setting(NamedTuple):
    """What the picture of a solution shows besides its squares."""

    n: int
    blocked: list[tuple[int, int]]
    piece: str

    def solution(self, pieces: list[Any]) -> Solution:
        solution = Solution(pieces)
        solution._setting = self
        return solution


class Solution(tuple[Any, ...]):
    """A tuple of the column of each row's piece, from the top row down.

    For a problem that need not have one piece in each row, such as that of kings, it is a tuple of
    (row, column) pairs. Solutions come from `solve` and `solutions`.
    """

    _setting: Setting

    @property
    def n(self) -> int:
        """The size of the board."""
        return self._setting.n

    def svg(self) -> str:
        """Returns a picture of the board. N may be up to 2,000."""
        return _native.draw_board(self.n, self, self._setting.blocked, self._setting.piece)

    def _repr_svg_(self) -> str | None:
        return self.svg() if self.n <= WIDEST_SHOWN else None


class Table(tuple[Any, ...]):
    """A tuple of counts by column, or of rows of counts by square."""

    def svg(self) -> str:
        """Returns a heat map of the counts."""
        return _native.heat_map([self] if self and isinstance(self[0], int) else self)

    def _repr_svg_(self) -> str | None:
        return self.svg() if len(self) <= WIDEST_SHOWN else None


@dataclass(frozen=True)
class Verdict:
    """True for a solution. Otherwise `reason` says why not."""

    reason: str | None

    def __bool__(self) -> bool:
        return self.reason is None

    def __repr__(self) -> str:
        return "valid" if self else f"invalid: {self.reason}"


@dataclass(frozen=True)
class Approximation:
    """A Monte Carlo estimate of a count.

    Attributes:
        log10: The logarithm of the estimate. None if too few runs met a solution for an error
            that can be trusted.
        log10_error: One standard error of `log10`.
        met_solution: Whether any run met a solution. If not, the board may still have some.
        runs: How many independent runs were made.
    """

    log10: float | None
    log10_error: float
    met_solution: bool
    runs: int
