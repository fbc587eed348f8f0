"""How calls share the interpreter, report progress and stop."""

import io
import os
import signal
import subprocess
import sys
import threading
import warnings

import pytest
from tqdm import tqdm

import nqueens


def threads_now():
    return len(os.listdir("/proc/self/task"))


def test_a_count_releases_the_gil():
    seen = threading.Event()

    def stop_once_seen(_):
        if seen.is_set():
            raise StopAsyncIteration

    threading.Timer(0.2, seen.set).start()
    with pytest.raises(StopAsyncIteration):
        nqueens.count(26, progress=stop_once_seen, timeout=30)


@pytest.mark.parametrize("call", [
    lambda: nqueens.count(26, timeout=30),
    lambda: nqueens.approximate(100, timeout=30),
    lambda: max(nqueens.solutions(28)),
])
def test_ctrl_c_stops_a_call_and_its_threads(call):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    before = threads_now()
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        call()
    timer.join()
    assert nqueens.count(8) == 92
    assert threads_now() <= before


def test_an_abandoned_iterator_stops_its_threads():
    before = threads_now()
    iterator = nqueens.solutions(20)
    next(iterator)
    assert threads_now() > before
    del iterator
    assert nqueens.count(1, threads=1) == 1  # The system lists an ended thread for a moment.
    assert threads_now() <= before


def test_the_interpreter_can_end_with_an_iterator_open():
    script = "import nqueens; kept = nqueens.solutions(20); next(kept)"
    assert subprocess.run([sys.executable, "-c", script], timeout=30).returncode == 0


def test_progress_drives_tqdm():
    fractions = []

    def show(done):
        fractions.append(done)
        bar.update(done - bar.n)
        if len(set(fractions)) == 3:
            raise StopAsyncIteration

    with tqdm(total=1.0, file=io.StringIO()) as bar:
        with pytest.raises(StopAsyncIteration):
            nqueens.count(22, progress=show)
        assert fractions == sorted(fractions) and 0 < bar.n < 1
        fractions.clear()
        nqueens.count(1, progress=show)
        assert bar.n == pytest.approx(1)


def test_one_calls_threads_do_not_cap_anothers():
    cpus = len(os.sched_getaffinity(0))
    iterator = nqueens.solutions(20, threads=cpus + 1)
    next(iterator)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert nqueens.count(12, threads=cpus + 5) == 14200


def test_a_timeout_keeps_the_journal(tmp_path):
    with pytest.raises(TimeoutError, match="are saved in"):
        nqueens.count(23, timeout=0.5, journal=tmp_path / "journal")


def test_a_warning_names_the_callers_line():
    with pytest.warns(RuntimeWarning, match="attack") as caught:
        assert nqueens.count(8, placed=[(0, 0), (1, 1)]) == 0
    assert caught[0].filename == __file__
