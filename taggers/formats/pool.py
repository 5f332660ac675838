"""Worker processes that return their results in order, with only a few tasks under way."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import active_children, parent_process
from typing import Any

from morphfst.errors import MorphError
from morphfst.text.interruption import ENDING_SIGNALS

TASKS_A_WORKER = 4
MOST_ON_WINDOWS = 61  # the processes that it can wait for at once

_work: Callable[[Any], Any]  # in a worker process


class Pool:
    def __init__(self, work: Callable[[Any], Any], size: int) -> None:
        self.size = min(size, MOST_ON_WINDOWS) if os.name == "nt" else size
        self.strangers = set(active_children())
        self.workers = ProcessPoolExecutor(self.size, initializer=_start, initargs=(work,))
        self.receiver = ThreadPoolExecutor(1)  # so that results go out while the next task is still awaited

    def run(self, tasks: Iterable[Any], receive: Callable[[Any], None]) -> None:
        under_way: deque[Future[None]] = deque()

        def deliver(result: Future[Any]) -> None:
            receive(result.result())

        try:
            try:
                for task in tasks:
                    under_way.append(self.receiver.submit(deliver, self.workers.submit(_do, task)))
                    if len(under_way) > TASKS_A_WORKER * self.size:
                        under_way.popleft().result()
            finally:
                for delivery in under_way:
                    delivery.result()
        except BrokenExecutor:
            for worker in set(active_children()) - self.strangers:
                worker.kill()
            raise MorphError(
                "a worker process was ended, perhaps for lack of memory; try fewer --jobs"
            ) from None

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *error: object) -> None:
        self.workers.shutdown(cancel_futures=True)
        self.receiver.shutdown(cancel_futures=True)


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    # These are for the main process, which would wait for ever for half a result.
    for number in (signal.SIGINT, *ENDING_SIGNALS):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed outright cannot end its workers."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _do(task: Any) -> Any:
    return _work(task)
