"""A forked child works, and so does its parent. Each script runs in an interpreter of its own."""

import os
import subprocess
import sys
import textwrap
from itertools import islice

import pytest

import nqueens


def run(script):
    script = "import multiprocessing, os, sys, nqueens\n" + textwrap.dedent(script)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode().split()


@pytest.mark.parametrize("before", [
    "nqueens.count(12, threads=4)",
    "kept = nqueens.solutions(20)",
    "kept = nqueens.solutions(20, threads=8); next(kept)",
    "kept = nqueens.solutions(6); next(kept)",
])
def test_a_child_counts_lists_and_exits(before):
    assert run(f"""
        for _ in range(5):
            {before}
            if os.fork() == 0:
                print(nqueens.count(12, threads=4), len(list(nqueens.solutions(8))))
                sys.exit()
            assert os.wait()[1] == 0
    """) == ["14200", "92"] * 5


def test_a_pool_works_on_an_open_iterator():
    assert run("""
        boards = nqueens.solutions(11, threads=4)
        next(boards)
        with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
            print(*pool.map(nqueens.count, [8, 9, 10]))
            print(sum(map(bool, pool.imap(nqueens.verify, boards, 500))))
    """) == ["92", "352", "724", "2679"]


@pytest.mark.parametrize("taken", [0, 1, 50])
def test_an_inherited_iterator_raises(taken):
    assert run(f"""
        boards = nqueens.solutions(8)
        for _ in range({taken}):
            next(boards)
        if os.fork() == 0:
            try:
                next(boards)
            except RuntimeError:
                print("raised")
            sys.exit()
        assert os.wait()[1] == 0
        print(len(list(boards)))
    """) == ["raised", str(92 - taken)]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("problem", [
    dict(n=12),
    dict(n=13, unique=True),
    dict(n=13, placed=[(6, 6)], blocked=[(0, 1), (12, 11)], unique=True),
    dict(n=17, torus=True),
    dict(n=8, piece="rook"),
    dict(n=6, pieces=4),
    dict(n=6, piece="knight", pieces=5, unique=True, blocked=[(0, 0)]),
    dict(n=8, piece="king", pieces="max"),
    dict(n=34, placed=list(enumerate(nqueens.solve(34, seed=1)))[:16]),
], ids=lambda problem: " ".join(problem))
def test_forks_leave_the_parents_solutions_unchanged(problem):
    wanted = list(islice(nqueens.solutions(**problem), 20000))
    found = []
    for solution in islice(nqueens.solutions(**problem), 20000):
        if len(found) % 500 == 0:
            if os.fork() == 0:
                os._exit(0)
            os.wait()
        found.append(solution)
    assert found == wanted


def test_a_child_forked_in_the_middle_of_a_count_says_so():
    assert run("""
        def fork(_):
            if os.fork() == 0:
                try:
                    nqueens.count(8)
                except RuntimeError as error:
                    print("spawn" in str(error))
                sys.exit()
            sys.exit(os.wait()[1])

        nqueens.count(26, progress=fork)
    """) == ["True"]
