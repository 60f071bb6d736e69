"""From the way a process ended to a verdict, in words that name the user's own file."""

import os
import re
import signal
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote

from harness._model.errors import HarnessError, MissingPackage
from harness._model.verdicts import Limits, Run, Verdict
from harness._run.runners import system
from harness._run.runners.folder import from_folder
from harness._run.runners.machine import hindrance
from harness._run.runners.runner import Stop

_OUT_OF_MEMORY = re.compile(
    r"^(?:MemoryError\b|Exception in thread .* java\.lang\.OutOfMemoryError|memory allocation of"
    r"|terminate called after throwing an instance of 'std::bad_alloc'|.*heap out of memory"
    r"|libc\+\+abi.*: terminating .* of type std::bad_alloc"
    r"|fatal error: (?:runtime: )?out of memory"
    r"|.*Sanitizer: (?:out of memory|requested allocation size|allocator is out of memory)"
    r"|.*Sanitizer failed to allocate|.*Shadow memory range interleaves)",
    re.M,
)
_NO_PACKAGE = re.compile(r"(?:No module named|Cannot find (?:module|package)) '(@?\w[\w/-]*)'")
_THREAD_DIED = re.compile("^(?:Exception in thread |thread .* panicked at )", re.M)
_CAUGHT_SIGNAL = re.compile("ERROR: AddressSanitizer: ([A-Z]+) on unknown address")
_SIGNATURE = re.compile(r"^(?:Node\.js v|\(Use `node |\s+at ).*", re.M)
_STACK_OVERFLOW = ("StackOverflowError", "has overflowed its stack")
_SIGNALS = {
    "SIGSEGV": "segmentation fault",
    "SIGABRT": "aborted",
    "SIGFPE": "integer division by zero or overflow",
    "SIGBUS": "bus error",
    "SIGILL": "illegal instruction, as when a function ends without returning its value",
    "SIGTRAP": "trap, as when a function ends without returning its value",
    "SIGKILL": "killed",
}
_WINDOWS_STATUSES = {
    0xC0000005: "access violation",
    0xC000001D: _SIGNALS["SIGILL"],
    0xC0000094: "integer division by zero",
    0xC00000FD: "stack overflow",
    0xC0000374: "heap corruption",
    0xC0000409: "aborted",
}
# The line in which each runtime says what went wrong. The last such line counts.
_COMPLAINT = re.compile(
    r"^(?:Exception in thread \"[^\n]*?\" |Caused by: )(?P<jvm>.+)"
    r"|^(?:terminate called after throwing an instance of|libc\+\+abi.*: terminating .* of type) "
    r"(?P<cpp>.+(?:\n  what\(\):.*)?)"
    r"|^thread .* panicked at (?P<rust>.*:\n.*|.*)"
    r"|^(?P<other>(?:panic|fatal error|fatal runtime error): .*"
    r"|(?:[\w.]*(?:Error|Exception)|StopIteration)(?: \[\w+\])?(?:: .*)?$)"
    r"|(?P<assertion>Assertion (?:.* )?failed.*)",
    re.M,
)
_OBJECTION = re.compile(
    r"runtime error: (?P<undefined>.+)"
    r"|(?:/include/c\+\+/|/c\+\+/v1/).*?(?P<library>[Aa]ssertion .* failed)"
    r"|ERROR: AddressSanitizer:? (?!stack-overflow|out-of-memory|allocation-size)"
    r"(?P<address>attempting [\w-]+|SEGV|FPE|BUS|ILL|TRAP|\w+-[\w-]+)"
    r"(?:.*\n(?P<access>READ|WRITE) of size)?"
)

# libc++ says nothing when a check fails. It traps: with SIGILL on x86, and SIGTRAP on Arm.
_TRAP = "a check failed, such as the standard library's on an index or an empty container"
_CAUGHT = {
    "SEGV": "access to an invalid address",
    "FPE": "division by zero",
    "ILL": _TRAP,
    "TRAP": _TRAP,
}


@dataclass(frozen=True)
class VerdictRules:
    #: The user's name for the file, and ours.
    name: str
    alias: str
    limits: Limits
    #: Whether peak memory decides `MLE`. A JVM is held to the limit by its heap size instead.
    weighs: bool = True
    #: For a sanitized build: puts files and lines into its reports.
    name_frames: Callable[[str], str] | None = None
    #: Says what to do about a package that the runtime lacks; None if it is the program's fault.
    advise: Callable[[str], str | None] = lambda package: None
    #: Picks the answer out of all that was printed.
    answer_in: Callable[[str], str] | None = None
    #: The work folder, which messages should not name.
    folder: Path | None = None

    @property
    def sanitized(self) -> bool:
        return self.name_frames is not None

    def decide(
        self,
        status: int,
        stop: int,
        seconds: float,
        megabytes: float | None,
        output: bytes | bytearray,
        errors: bytes | bytearray,
        read_input: bool,
        sizes: tuple[int, int] | None = None,
    ) -> Run:
        """`sizes` are those of all the output and all the errors, where only a part is given."""
        printed = system.as_on_judge(output.decode(errors="backslashreplace"))
        said = errors.decode(errors="replace")
        if said:
            said = system.as_on_judge(said)
            said = self.name_frames(said) if self.name_frames and status else said
            said = from_folder(said, self.folder) if self.folder else said
            said = restore_name(said, self.alias, self.name)
        heavy = self.weighs and (megabytes or 0) > self.limits.megabytes
        output_size, errors_size = sizes or (len(output), len(errors))
        if output_size + errors_size * self.limits.counts_errors > self.limits.output_bytes:
            stop = Stop.OUTPUT
        if status or stop or heavy or seconds > self.limits.seconds:
            verdict, message = self._fault(status, Stop(stop), seconds, megabytes or 0, said)
        elif said and _THREAD_DIED.search(said):
            verdict, message = Verdict.OK, f"{self._crash(status, said)} (in a thread)"
        else:
            verdict, message = Verdict.OK, None
        run = Run(verdict, printed, seconds, megabytes, status, said, message, read_input)
        if verdict is not Verdict.UB and (limit := hindrance(run, self.limits, Stop(stop))):
            message = f"{message or 'its output was cut short'}, probably because of {limit}"
            run = replace(run, verdict=Verdict.RE, message=message, hindrance=limit)
        return replace(run, output=self.answer_in(printed)) if self.answer_in else run

    def require_packages(self, run: Run) -> None:
        """A run that died for want of a package says nothing about the program."""
        found = run.message and _NO_PACKAGE.search(run.message)
        if found and (advice := self.advise(found[1])):
            raise MissingPackage(f"{self.name} needs {found[1]}, {advice}")

    def _fault(
        self, status: int, stop: Stop, seconds: float, megabytes: float, said: str
    ) -> tuple[Verdict, str]:
        limits = self.limits
        if stop is Stop.UNSTARTED:
            raise HarnessError(f"cannot start {self.name}: {said}")
        if stop is Stop.OUTPUT:
            streams = ", with standard error" * limits.counts_errors
            return Verdict.OLE, f"printed more than {limits.output_megabytes:g} MB{streams}"
        if self.sanitized and status and (objection := _OBJECTION.search(said)):
            return Verdict.UB, self._locate(_objection(objection), said)
        if self.sanitized and not stop and "Sanitizer: stack-overflow" in said:
            # Its frames are many times larger, so the plain build may well have room.
            return Verdict.MLE, self._locate("stack overflow", said)
        if self.sanitized and not stop and _ending(status) == "killed (SIGKILL)":
            return Verdict.MLE, "killed, as when the machine runs out of memory"
        if not stop and status:
            if any(words in said for words in _STACK_OVERFLOW):
                return Verdict.RE, self._crash(status, said)
            if status == -signal.SIGSEGV and megabytes > 0.95 * limits.megabytes:
                return Verdict.RE, f"{_ending(status)}, with memory full: probably a stack overflow"
            if _OUT_OF_MEMORY.search(said):
                return Verdict.MLE, self._crash(status, said)
        if stop is Stop.MEMORY or (self.weighs and megabytes > limits.megabytes):
            return Verdict.MLE, f"used more than {limits.megabytes:g} MB"
        if stop is Stop.IDLE:
            return Verdict.TLE, f"slept or waited for more than {limits.seconds:g} s"
        if stop is Stop.TIME or seconds > limits.seconds:
            return Verdict.TLE, f"used more than {limits.seconds:g} s of CPU time"
        return Verdict.RE, self._crash(status, said)

    def _crash(self, status: int, said: str) -> str:
        complaints = list(_COMPLAINT.finditer(said))
        if not complaints and (caught := _CAUGHT_SIGNAL.search(said)):
            return self._locate(_signal(f"SIG{caught[1]}"), said)
        if not complaints:
            last_words = _SIGNATURE.sub("", said).strip().rpartition("\n")[2][:300]
            if "Traceback (most recent call last)" in said:
                return self._locate(last_words, said)
            return self._locate(f"{_ending(status)}: {last_words}".removesuffix(": "), said)
        complaint = complaints[-1]
        words = " ".join(complaint[complaint.lastgroup or 0].split())[:300]
        if complaint["cpp"]:
            words = f"uncaught exception {words}"
        return self._locate(words, said[complaint.start() :] if complaint["jvm"] else said)

    def _locate(self, words: str, trace: str) -> str:
        """Put the innermost of the user's lines before the words."""
        name = re.escape(self.name)
        lines = re.findall(rf'File "{name}", line (\d+)', trace)[::-1]
        lines = lines or re.findall(rf"(?<![\w.]){name}:(\d+)", trace)
        if not lines or words.startswith(f"{self.name}:"):
            return words
        return f"{self.name}:{lines[0]}: {words}"


def restore_name(text: str, alias: str, name: str) -> str:
    """Replace our copy of a program, with any folder before it, by the user's file name."""
    text = text.replace(quote(os.fsencode(alias)), alias)  # as Node writes a module's name
    if not alias or alias not in text:
        return text
    # The folder may hold spaces, but it ends in a name that we chose.
    ours = r"(?:(?:file://|\b[A-Za-z]:)?[/\\][^\n\"':()]*?[/\\]build[/\\]|\./)?"
    return re.sub(rf"{ours}(?<!\w){re.escape(alias)}", lambda _: name, text)


def _objection(found: re.Match[str]) -> str:
    if found["undefined"]:
        return found["undefined"][:300]
    if found["library"]:
        return f"standard library: {found['library'][:300]}"
    kind = _CAUGHT.get(found["address"], found["address"])
    return f"{kind} ({found['access'].lower()})" if found["access"] else kind


def _ending(status: int) -> str:
    if status >= 0:
        return _WINDOWS_STATUSES.get(status, f"exit status {status}")
    return _signal(next((s.name for s in signal.Signals if s == -status), f"signal {-status}"))


def _signal(name: str) -> str:
    return f"{_SIGNALS[name]} ({name})" if name in _SIGNALS else f"ended by {name}"
