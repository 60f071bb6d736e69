"""Compiling while something else is done."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from harness._run.runners.runner import GLANCE

T = TypeVar("T")


def in_background(work: Callable[[], T]) -> Future[T]:
    """Start work on a daemon thread. With an executor, Ctrl-C would wait for the compiler."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def awaited(future: Future[T]) -> T:
    """Its result. On Windows, Ctrl-C would not break into one long wait."""
    while not future.done():
        wait([future], GLANCE)
    return future.result()
