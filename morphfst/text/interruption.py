"""Lets `kill`, and the closing of a terminal, clean up as Ctrl-C does."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# Windows has SIGBREAK, and no SIGHUP.
ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]


@contextmanager
def unwinding_when_ended() -> Iterator[None]:
    """Only for blocks with something to clean up, since a handler has to wait for any long call into C."""
    is_main = threading.current_thread() is threading.main_thread()
    ours = [number for number in ENDING_SIGNALS if is_main and signal.getsignal(number) == signal.SIG_DFL]
    for number in ours:
        signal.signal(number, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in ours:
            signal.signal(number, signal.SIG_DFL)
