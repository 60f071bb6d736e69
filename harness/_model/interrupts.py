"""Ctrl-C, and every other request to end. None is lost, and none breaks into the report."""

import _thread
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import NoReturn

from harness._model.deadline import Deadline

#: The signals that ask a command to end. No system has them all.
_NAMES = "SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"
_SIGNALS = [number for number in signal.Signals if number.name in _NAMES]
#: A second request within this many seconds is a part of the first.
_ECHO = 1.0


class _Interrupt(KeyboardInterrupt):
    """If its base class leaves an `exec`, even to be caught, `python -m` ends by the signal."""


class _Listener:
    def __init__(self) -> None:
        self.was_asked = False
        #: Whether a request raises `KeyboardInterrupt`, or is only remembered.
        self.is_raising = False
        self._quiet_until = Deadline.after(0)

    def __call__(self, number: int, frame: FrameType | None) -> None:
        self.was_asked = True
        if self.is_raising and self._quiet_until.has_passed:
            self._quiet_until = Deadline.after(_ECHO)
            raise _Interrupt

    def ask_again(self, unraisable: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that is raised in a finalizer or a collector's callback."""
        if not isinstance(unraisable.exc_value, KeyboardInterrupt):
            sys.__unraisablehook__(unraisable)
            return
        self._quiet_until = Deadline.after(0)
        # Asked at once, it would be raised in this hook, and dropped again.
        number = next(n for n in _SIGNALS if signal.getsignal(n) is self)
        threading.Timer(0.01, _thread.interrupt_main, [number]).start()


_listener = _Listener()


def listen() -> None:
    """Remember each request from now on. A signal that the parent has us ignore stays ignored."""
    for number in _SIGNALS:
        if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
            signal.signal(number, _listener)
    sys.unraisablehook = _listener.ask_again


def was_interrupted() -> bool:
    return _listener.was_asked


@contextmanager
def interruptible() -> Iterator[None]:
    """A request raises `KeyboardInterrupt` in the block, also one that came before it."""
    try:
        _listener.is_raising = True
        if _listener.was_asked:
            _listener(signal.SIGINT, None)
        yield
    finally:
        _listener.is_raising = False


def exit_when_asked(status: int) -> None:
    """For the time after the report, when Python may still be waiting for its threads."""

    def leave(number: int, frame: FrameType | None) -> NoReturn:
        os._exit(status)

    for number in _SIGNALS:
        if signal.getsignal(number) is _listener:
            signal.signal(number, leave)


@contextmanager
def interruptions_held() -> Iterator[list[int]]:
    """Signals that would raise `KeyboardInterrupt` are noted in the list, and raise at the end."""
    noted: list[int] = []
    held = {
        number: handler
        for number in _SIGNALS
        if (handler := signal.getsignal(number)) in (_listener, signal.default_int_handler)
    }
    for number in held:
        signal.signal(number, lambda number, frame: noted.append(number))
    try:
        yield noted
    finally:
        for number, handler in held.items():
            signal.signal(number, handler)
    if noted:
        signal.raise_signal(noted[0])
        raise _Interrupt
