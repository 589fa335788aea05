"""How a worker's thread shares time with the main one."""

import threading
from contextlib import closing

from game.engine import turns
from game.sandbox.common import worker
from game.sandbox.common.worker import URGENT_DISTANCE, Worker


class Job:
    """It notes that it has come to a call of `give_way`, and that it has passed it."""

    def __init__(self):
        self.came, self.passed = threading.Event(), threading.Event()

    def run(self):
        self.came.set()
        turns.give_way()
        self.passed.set()
        return self


def test_a_job_stops_for_the_main_threads_step(monkeypatch):
    monkeypatch.setattr(turns, "URGENT_PATIENCE", 60)
    with closing(Worker("test", Job.run)) as thread:
        with turns.right_of_way():
            thread.schedule([(0, job := Job())])
            assert job.came.wait(10)
            assert not job.passed.wait(0.05)
        assert job.passed.wait(10)


def test_a_step_can_wait_for_a_job(monkeypatch):
    monkeypatch.setattr(turns, "URGENT_PATIENCE", 1e6)
    with closing(Worker("test", Job.run)) as thread, turns.right_of_way():
        thread.schedule([(0, job := Job())])
        assert list(thread.results(wait=True)) == [job]


def test_only_urgent_jobs_go_without_rest_until_they_are_waited_for(monkeypatch):
    for name, value in {"REST": 1e9, "STINT": 0, "LONGEST_REST": 60}.items():
        monkeypatch.setattr(worker, name, value)
    near, also_near, far = Job(), Job(), Job()
    with closing(Worker("test", Job.run)) as thread:
        thread.schedule([(URGENT_DISTANCE, far), (0, near), (1, also_near)])
        assert also_near.passed.wait(10)
        assert not far.passed.wait(0.05)
        assert list(thread.results(wait=True)) == [near, also_near, far]
