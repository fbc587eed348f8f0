"""What a researcher needs: other problems, confirmed counts, journals, arrays and samples."""

import subprocess
import sys

import numpy
import pytest

import nqueens


@pytest.mark.parametrize("n, options, expected", [
    (10, dict(method="split"), 724),
    (10, dict(plan="tree/2", double_check=True), 724),
    (12, dict(cross_check=True), 14200),
    (12, dict(symmetry="quarter"), 8),
    (8, dict(pawns=1), 128),
    (4, dict(cube=True, pieces="max"), 1344),
])
def test_count_takes_what_the_command_does(n, options, expected):
    assert nqueens.count(n, **options) == expected


@pytest.mark.parametrize("options, cause", [
    (dict(method="fast"), "one of auto"),
    (dict(shard=(1, 2)), "journal"),
    (dict(shard="half"), "no shard"),
    (dict(torus=True, cube=True), "both"),
    (dict(blocked=numpy.eye(7, dtype=bool)), "8 rows of 8"),
])
def test_bad_options_are_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        nqueens.count(8, **options)


def test_shards_merge_and_audit(tmp_path):
    files = [tmp_path / "one", tmp_path / "two"]
    part = nqueens.count(14, shard=(1, 2), journal=files[0])
    assert 0 < part.units < part.total_units
    assert nqueens.merge(files[0]).count is None
    assert nqueens.status(files[0])[0].unfinished_shards == [2]
    nqueens.count(14, shard="2/2", journal=files[1])
    assert nqueens.merge(files).count == nqueens.merge(*files).count == 365596
    assert nqueens.status(files)[0].finished
    audited = nqueens.audit(files, sample=5)
    assert audited and audited.checked == 5


def test_other_questions():
    assert nqueens.count_by_pieces(4) == {0: 1, 1: 16, 2: 44, 3: 24, 4: 2}
    assert nqueens.count_by_pieces(8, fewest=5, most=5) == {5: 46736}
    assert nqueens.most_pieces(8, piece="king") == 16
    assert len(nqueens.dominate(8)) == 5
    assert nqueens.count_dominating(8) == 4860
    cost = nqueens.estimate(12)
    assert cost.least_seconds <= cost.seconds <= cost.most_seconds and cost.memory_bytes > 0
    assert nqueens.estimate(14, by="square").count == pytest.approx(365596, rel=0.3)
    with pytest.raises(ValueError, match="column, square"):
        nqueens.estimate(12, by="row")


def test_numpy_takes_the_array_without_a_copy():
    solutions = nqueens.array(8)
    matrix = numpy.asarray(solutions)
    assert list(map(tuple, matrix.tolist())) == list(nqueens.solutions(8))
    assert nqueens.verify(solutions) and len(nqueens.verify(matrix)) == 92
    matrix[5, 0] = matrix[5, 1]
    verdicts = nqueens.verify(solutions)
    assert not verdicts and [row for row in range(92) if not verdicts[row]] == [5]
    assert numpy.asarray(nqueens.array(3)).shape == (0, 3)


def test_a_mask_blocks_its_true_squares():
    mask = numpy.eye(8, dtype=bool)
    mask |= mask[::-1]
    assert nqueens.count(8, blocked=mask) == nqueens.count(8, blocked=mask.tolist()) == 12
    assert nqueens.count(2, piece="rook", blocked=[[False, True], [False, False]]) == 1


def test_samples_say_whether_they_are_exact():
    drawn = nqueens.sample(9, 20, seed=3)
    assert drawn.exact and len(drawn) == 20 and nqueens.verify(drawn)
    assert drawn == nqueens.sample(9, limit=20, seed=3, threads=1)
    assert not nqueens.sample(50).exact
    assert nqueens.sample(3) == []


def test_only_public_names_show():
    assert dir(nqueens) == sorted(nqueens.__all__)


def test_the_package_runs_as_the_command():
    done = subprocess.run([sys.executable, "-m", "nqueens", "solve", "3"], capture_output=True)
    assert (done.returncode, done.stderr) == (1, b"nqueens: there is no solution\n")
