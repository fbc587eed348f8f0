"""What the package's calls return."""

import math
import pickle
import random
import re
import xml.etree.ElementTree as xml
from itertools import islice, permutations
from pathlib import Path

import numpy
import pytest

import nqueens


def plain_solutions(n):
    return [
        columns for columns in permutations(range(n))
        if len({c + r for r, c in enumerate(columns)}) == n
        and len({c - r for r, c in enumerate(columns)}) == n
    ]


def test_counts():
    assert nqueens.count(14) == 365596
    assert nqueens.count(8, unique=True, threads=3) == 12
    assert nqueens.count(8, placed=[(3, 3), (4, 1)]) == 2
    assert nqueens.count(13, torus=True) == 4524
    assert nqueens.count(8, piece="king", pieces="max") == 281571


def test_a_count_is_exact_past_64_bits():
    diagonal_blocks = [(r, c) for r in range(28) for c in range(28) if r // 7 != c // 7]
    assert nqueens.count(28, piece="rook", blocked=diagonal_blocks) == math.factorial(7) ** 4
    wide = [(r, c) for r in range(32) for c in range(32) if r // 16 != c // 16]
    assert nqueens.count(32, piece="rook", blocked=wide) == math.factorial(16) ** 2 > 2**64


def test_conditions_match_a_plain_search():
    chance = random.Random(1)
    everything = plain_solutions(7)
    for _ in range(20):
        blocked = [(chance.randrange(7), chance.randrange(7)) for _ in range(4)]
        wanted = [s for s in everything if all(s[r] != c for r, c in blocked)]
        assert list(nqueens.solutions(7, blocked=blocked)) == wanted
        assert nqueens.count(7, blocked=blocked) == len(wanted)
        assert nqueens.count_by_square(7, blocked=blocked) == tuple(
            tuple(sum(s[r] == c for s in wanted) for c in range(7)) for r in range(7)
        )


def test_a_table_by_column():
    assert nqueens.count_by_column(8) == (4, 8, 16, 18, 18, 16, 8, 4)


def test_solutions_are_lazy():
    first, second = islice(nqueens.solutions(28), 2)
    assert first < second
    assert nqueens.verify(first) and nqueens.verify(second)


def test_solve_and_verify():
    assert nqueens.verify(nqueens.solve(1000))
    assert nqueens.solve(3) is None
    assert nqueens.solve(50, seed=1) == nqueens.solve(50, seed=1) != nqueens.solve(50, seed=2)
    kings = nqueens.solve(4, piece="king")
    assert nqueens.verify(kings, piece="king") and len(kings[0]) == 2
    verdict = nqueens.verify([0, 2, 3, 1])
    assert not verdict and "attack each other" in verdict.reason


def test_an_estimate_covers_the_count():
    guess = nqueens.approximate(20, runs=2000, seed=1)
    assert abs(guess.log10 - math.log10(39029188884)) < 4 * guess.log10_error < 0.05


def test_a_journal_is_written_and_belongs_to_its_count(tmp_path):
    journal = tmp_path / "ten"
    assert nqueens.count(10, journal=journal) == nqueens.count(10, journal=str(journal)) == 724
    with pytest.raises(ValueError, match="another problem"):
        nqueens.count(9, journal=journal)


def test_numpy_arrays_are_accepted():
    assert nqueens.count(numpy.int64(8), placed=numpy.array([[3, 3], [4, 1]])) == 2
    assert nqueens.verify(numpy.array([1, 3, 0, 2], dtype=numpy.uint8))
    assert numpy.array(nqueens.count_by_square(6)).shape == (6, 6)


@pytest.mark.parametrize(
    "make", [nqueens.solve, nqueens.count_by_column, nqueens.count_by_square]
)
def test_results_draw_themselves_and_can_be_pickled(make):
    result = pickle.loads(pickle.dumps(make(8)))
    assert result == make(8)
    assert xml.fromstring(result._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize("call, words", [
    (lambda: nqueens.count(99), "N must be 0 to 32"),
    (lambda: nqueens.count(2**40), "out of range"),
    (lambda: nqueens.count(8, placed=[(8, 0)]), "board"),
    (lambda: nqueens.count(8, placed=(3, 3)), "is no square"),
    (lambda: nqueens.count(8, blocked=[(0.5, 1)]), "is no square"),
    (lambda: nqueens.count(8, piece="dragon"), "dragon"),
    (lambda: nqueens.count(8, threads=-1), "threads"),
    (lambda: nqueens.solutions(-1), "N must be"),
    (lambda: nqueens.verify({1, 3, 0, 2}), "set"),
])
def test_bad_input_is_a_value_error(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_messages_name_squares_as_they_were_typed():
    reason = nqueens.verify([0, 2, 3, 1]).reason
    assert reason == "the queens on (1, 2) and (2, 3) attack each other"
    assert nqueens.verify([(0, 1), (1, 3), (3, 2)], n=4).reason.endswith("missing from row 2")
    assert nqueens.verify([1, 3, 0, 2], blocked=[(2, 0)]).reason.startswith("(2, 0) is blocked")
    for square in (8, 0), (-1, 3), (0, -20):
        with pytest.raises(ValueError, match=re.escape(f"{square} is off the board")):
            nqueens.count(8, placed=[square])
    with pytest.warns(RuntimeWarning, match=re.escape("(0, 0) and (29, 29) attack")):
        nqueens.solve(30, placed=[(0, 0), (29, 29)])


def test_the_package_has_types_and_docstrings():
    assert (Path(nqueens.__file__).parent / "py.typed").exists()
    assert (Path(nqueens.__file__).parent / "_native.pyi").exists()
    assert all(getattr(nqueens, name).__doc__ for name in nqueens.__all__)
