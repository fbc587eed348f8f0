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


class Verdicts(tuple[Verdict, ...]):
    """A verdict for each row of a matrix. It is true only if all of them are."""

    def __bool__(self) -> bool:
        return all(self)

    def __repr__(self) -> str:
        return f"{sum(map(bool, self))} of {len(self)} valid"


class Sample(list[Solution]):
    """Random solutions. If `exact` is False, they are only approximately uniform."""

    exact: bool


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


@dataclass(frozen=True)
class Estimate:
    """What a count should cost on `threads` threads like this machine's.

    The seconds have a likely range. `count` is None if the sample met too few solutions.
    """

    seconds: float
    least_seconds: float
    most_seconds: float
    core_hours: float
    memory_bytes: int
    count: float | None
    count_error: float | None
    plan: str
    threads: int


@dataclass(frozen=True)
class ShardResult:
    """A finished share of a count. It has no count, so that no part can be taken for the total."""

    units: int
    total_units: int
    plan: str
    seconds: float


@dataclass(frozen=True)
class Status:
    """How far a count has come. `fraction` is of the work, and None where that is not foreseen."""

    description: str
    plan: str
    finished: bool
    units: int
    total_units: int
    fraction: float | None
    core_hours_spent: float | None
    core_hours_left: float | None
    unfinished_shards: list[int]
    versions: list[str]


@dataclass(frozen=True)
class Merged:
    """The sum of some journals. `count` is None while any unit is missing.

    `counts` has the rows of a table, and `agreeing_plans` the plans that each gave the total.
    """

    count: int | None
    counts: list[list[int]]
    plan: str
    units: int
    total_units: int
    unfinished_shards: list[int]
    agreeing_plans: list[str]


@dataclass(frozen=True)
class Audit:
    """True if every unit that was `checked` is as it was recorded. `faults` names any others."""

    checked: int
    recorded: int
    isas: list[str]
    faults: list[str]
    finished: bool

    def __bool__(self) -> bool:
        return not self.faults
