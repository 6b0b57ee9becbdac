"""Ctrl-C as worker processes start, and how many there may be."""

import multiprocessing
import os
import signal
import sys
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

import pytest

from tests.samples import anima
from tui.control import simulation
from tui.control.workers import usable_workers

SIMULATE = ("simulate", "--jobs", 2, "--games", 2, "--turns", 1, "--bots", "random,random")


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_a_spawned_worker_outlives_a_ctrl_c_in_its_first_moment(monkeypatch):
    spawn, hit = multiprocessing.get_context("spawn"), set()
    others = set(multiprocessing.active_children())

    class Pool(ProcessPoolExecutor):
        def __init__(self, _jobs, **keys):
            super().__init__(1, spawn, **keys)

        def submit(self, *work):
            future = super().submit(*work)
            for worker in set(multiprocessing.active_children()) - others - hit:
                os.kill(worker.pid, signal.SIGINT)
                hit.add(worker)
            return future

    monkeypatch.setattr(simulation, "ProcessPoolExecutor", Pool)
    assert anima(*SIMULATE).status == 0
    assert hit


def test_a_pool_that_ctrl_c_broke_is_no_error(monkeypatch):
    def broken(*_):
        signal.raise_signal(signal.SIGINT)
        raise BrokenExecutor

    monkeypatch.setattr(ProcessPoolExecutor, "submit", broken)
    assert anima(*SIMULATE) == (130, "", "")


def test_windows_is_asked_for_no_more_workers_than_it_takes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    assert usable_workers(256) == 256
    monkeypatch.setattr(sys, "platform", "win32")
    assert (usable_workers(256), usable_workers(8)) == (61, 8)
