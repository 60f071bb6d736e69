"""From a finding to a fix. An edit that mends some failures and does little harm is kept."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import chain, islice, starmap
from typing import NamedTuple, TypeVar

from harness._explain.edits import Edit, before_and_after, diff, edited
from harness._explain.evidence import interleaved
from harness._explain.locate.bench import Bench
from harness._explain.locate.builds import Builder
from harness._explain.locate.checking import SearchLog, check_edited
from harness._explain.locate.debug_prints import without_debug_prints
from harness._explain.locate.editor import Editor
from harness._explain.locate.patches import patch_for
from harness._explain.trials import FLAWLESS, Trial, ranked
from harness._model.cases import Case
from harness._model.deadline import Deadline
from harness._model.events import Event, Finished, Progress, Stage
from harness._model.results import Result
from harness._model.suspects import Deed, DiffLine, Editing, Suspect
from harness._model.verdicts import Verdict
from harness._run.toolchains import Program
from harness._search.job import Job

T = TypeVar("T")
Work = Generator[Event, None, T]

_SHOWN = 3
#: A fix is searched three times as long as finding the failure took, but within these seconds.
_SHORTEST, _LONGEST = 2.0, 10.0
#: So many of the best edits are screened for one to keep.
_FINALISTS = 5
#: Fewer cases than this say little about what an edit mends or breaks.
_FEW = 6
#: An edit that is less likely than this is shown only if it is a fix. Its line may be shown.
_NATURAL = 0.2
#: The seconds that go into looking for other lines, once there is a fix.
_FOR_RIVALS = 2.0


class _Version(NamedTuple):
    """The program with the edits that have been kept so far."""

    program: Program
    log: SearchLog
    #: For each of its lines, the number of the user's line that it is or stands beside.
    numbers: Sequence[int]


class Locating:
    def __init__(self, job: Job, log: SearchLog, deadline: Deadline, workers: int) -> None:
        assert isinstance(job.program, Program)
        assert log.result
        self._job, self._finding = job, log.result
        self._deadline, self._workers = deadline, workers
        self._text = job.program.copy.text
        self._version = _Version(job.program, log, range(1, self._text.count("\n") + 3))
        self._editing = Editing(source=self._text)
        #: The edits that have been kept, and the other suspects of each version.
        self._kept: list[Suspect] = []
        #: The failures of every version, all of which a fix must pass.
        self._known: dict[str, Case] = {}
        self._rivals: list[Suspect] = []
        self._others: list[list[Suspect]] = []

    def events(self) -> Iterator[Event]:
        while (version := (yield from self._improved())) is not None:
            self._version, result = version, version.log.result
            if not result or result.input is None:
                break
        yield Finished(self._result())

    def _improved(self) -> Work[_Version | None]:
        program, log, _ = self._version
        assert log.result
        problem, cold = self._job.problem, self._job.options.cold
        # A failure that comes with a sanitizer's words may show only where there are sanitizers.
        sanitized = bool(log.result.message) and log.result.verdict is not Verdict.TLE
        builder = Builder(program, problem.toolchains, sanitized=sanitized and program.sanitized)
        with Bench(problem, self._deadline, workers=self._workers, cold=cold) as bench:
            yield self._progress("building edits")
            editor = Editor(builder, bench, log.result)
            if not editor.gather([*log.cases, *self._job.stored[:20]]):
                self._editing = replace(self._editing, runs_confined=self._deadline.has_passed)
                return None
            examples = [*editor.examples.failures, *editor.examples.passes]
            is_unedited = all(suspect.is_debug_print for suspect in self._kept)
            if is_unedited and (edit := without_debug_prints(builder, bench, examples)):
                suspects = self._suspects(editor, Trial(edit, 1))
                self._kept += (replace(suspect, is_debug_print=True) for suspect in suspects)
                return (yield from self._searched(editor, edit, shrinks=True))
            version = yield from self._mended(editor)
            tried = self._editing.tried + editor.tried
            self._editing = replace(self._editing, tried=tried, untried=editor.untried)
            return version

    def _mended(self, editor: Editor) -> Work[_Version | None]:
        """The program with a fix, or else with the best edit that breaks next to nothing."""
        halfway = self._deadline.within(self._deadline.left / 2)
        for trials, least, until in editor.stages():
            for finished in editor.survey(trials, least, until):
                yield self._progress("trying edits", self._editing.tried + editor.tried)
                for trial in finished:
                    if self._screened(editor, trial).is_flawless and (
                        version := (yield from self._fixed(editor, trial))
                    ):
                        return version
            if self._deadline.has_passed:
                break
            # One edit that mends everything would be better, so all come first if time allows.
            is_due = least < FLAWLESS and (halfway.has_passed or not editor.untried)
            if is_due and (best := self._worth_keeping(editor)):
                self._others.append(self._ranking(editor))
                self._kept += self._suspects(editor, best)
                return (yield from self._searched(editor, best.change, shrinks=True))
        self._others.append(self._ranking(editor))
        return None

    def _fixed(self, editor: Editor, trial: Trial[Edit]) -> Work[_Version | None]:
        version = yield from self._searched(editor, trial.change, shrinks=False)
        if version and version.log.is_clean:
            if all(suspect.is_debug_print for suspect in self._kept) and not trial.change.parts:
                self._rivals = self._as_good(editor, trial)
            self._kept += self._suspects(editor, trial)
            return version
        if version and version.log.failed:
            failure = version.log.failed[0]
            unedited = editor.refute(trial, failure.case)
            if failure.verdict is unedited is Verdict.TLE is not self._finding.verdict:
                # The program is too slow with the edit or without it, which is another fault.
                self._kept += self._suspects(editor, trial)
                return version
        return None

    def _as_good(self, editor: Editor, fix: Trial[Edit]) -> list[Suspect]:
        """Other lines with an edit that no example tells from the fix, which may only make up."""
        until = self._deadline.within(_FOR_RIVALS)
        others = [trial for trial in editor.trials if trial.change.line != fix.change.line]
        lines: dict[int, Suspect] = {}
        for trial in chain.from_iterable(editor.survey(others, FLAWLESS, until)):
            is_new = trial.change.line not in lines and trial.change.likelihood >= _NATURAL
            if is_new and self._screened(editor, trial).is_flawless:
                lines[trial.change.line] = self._line_only(self._suspects(editor, trial)[0])
        return [] if self._deadline.has_passed else list(lines.values())[: _SHOWN - 1]

    def _screened(self, editor: Editor, trial: Trial[Edit]) -> Trial[Edit]:
        """A flawless trial must stay so on all the passes before it is worth a search."""
        if trial.is_flawless:
            for _ in editor.survey([trial], FLAWLESS, self._deadline, screens=True):
                pass
        return trial

    def _worth_keeping(self, editor: Editor) -> Trial[Edit] | None:
        def is_worthy(trial: Trial[Edit]) -> bool:
            mends, breaks = trial.mended / trial.failures, trial.broken / max(1, trial.passes)
            if trial.broken or trial.passes < _FEW:
                # With two bugs a case may pass by luck. Where none passes, any edit may be lucky.
                return mends >= max(0.25, 3 * breaks)
            return mends >= 0.1

        partial = (t for t in ranked(editor.trials) if is_worthy(t) and not t.is_flawless)
        for trial in (finalists := list(islice(partial, _FINALISTS))):
            for _ in editor.survey([trial], 0, self._deadline, screens=True):
                if not is_worthy(trial):
                    break
        return next(filter(is_worthy, ranked(finalists)), None)

    def _searched(self, editor: Editor, edit: Edit, *, shrinks: bool) -> Work[_Version | None]:
        """The program with one more edit, and what a whole search finds in it."""
        yield self._progress("checking a fix")
        builder, job = editor.builder, self._job
        if not (build := builder.alone(edit, self._deadline, sanitized=job.program.sanitized)):
            return None
        self._known |= {example.case.text: example.case for example in editor.examples.failures}
        seconds = min(max(_SHORTEST, 3 * self._finding.seconds), _LONGEST)
        log = yield from check_edited(
            job, build.program, [*self._known.values()], seconds, self._deadline, shrinks=shrinks
        )
        old, new = builder.source.text.split("\n"), edited(builder.source, edit).split("\n")
        numbers = [
            self._version.numbers[min(start + offset, max(start, end - 1))]
            for _, start, end, first, last in SequenceMatcher(None, old, new, False).get_opcodes()
            for offset in range(last - first)
        ]
        return _Version(build.program, log, [*numbers, numbers[-1]])

    def _ranking(self, editor: Editor) -> list[Suspect]:
        def suspect(trial: Trial[Edit]) -> Suspect:
            found = self._suspects(editor, trial)[0]
            is_natural = trial.mended and trial.change.likelihood >= _NATURAL
            is_tried = trial.failures >= min(_FEW, len(editor.examples.failures))
            return found if is_natural and is_tried else self._line_only(found)

        def reached(line: int, blocks: frozenset[int]) -> Suspect:
            failures, passes = editor.examples
            failing, passing = (sum(e.reaches(blocks) for e in some) for some in editor.examples)
            number, reach = self._version.numbers[line - 1], (failing, passing)
            found = Suspect(line=number, failures=len(failures), passes=len(passes), reach=reach)
            return self._line_only(found)

        def scene(line: int, deed: Deed) -> Suspect:
            number = self._version.numbers[line - 1]
            return self._line_only(Suspect(line=number, failures=1, passes=0, deed=deed))

        by_edits = map(suspect, editor.by_line())
        ranking = list(islice(chain(by_edits, starmap(reached, editor.by_reach())), _SHOWN + 1))
        if (line := editor.crash_line) and line < len(self._version.numbers):
            crash = scene(line, "crashes")
            same = (other for other in ranking if other.line == crash.line and other.by_edit)
            ranking.insert(0, next(same, crash))
        if line := editor.print_line():
            ranking.append(scene(line, "prints"))
        return ranking

    def _line_only(self, suspect: Suspect) -> Suspect:
        text = self._text.split("\n")[suspect.line - 1]
        shown = (DiffLine(" ", suspect.line, text),)
        return replace(suspect, before=text.strip(), after=None, diff=shown)

    def _suspects(self, editor: Editor, trial: Trial[Edit]) -> list[Suspect]:
        """One for each place that an edit is made at."""
        source, numbers = editor.builder.source, self._version.numbers

        def suspect(part: Edit) -> Suspect:
            before, after = before_and_after(source, part)
            lines = diff(source, part)
            return Suspect(
                line=numbers[part.line - 1],
                before=before,
                after=after,
                diff=tuple(replace(d, number=d.number and numbers[d.number - 1]) for d in lines),
                follows=tuple(dict.fromkeys(s.line for s in self._kept if not s.is_debug_print)),
                mended=trial.mended,
                altered=trial.altered,
                failures=trial.failures,
                broken=trial.broken,
                passes=trial.passes,
            )

        return list(map(suspect, trial.change.parts or [trial.change]))

    def _result(self) -> Result:
        program, log, _ = self._version
        editing = replace(self._editing, ran_out=self._deadline.has_passed)
        prints = [suspect for suspect in self._kept if suspect.is_debug_print]
        suspects = [suspect for suspect in self._kept if not suspect.is_debug_print]
        if log.result and log.is_clean:
            patch = patch_for(program.path, self._text, program.copy.text)
            editing = replace(editing, searched=log.result.cases, patch=patch, untried=0)
            suspects, prints = (
                [replace(s, fixes=True) for s in some] for some in (suspects, prints)
            )
            suspects += *self._rivals, *prints
        else:
            lines: dict[int, Suspect] = {}
            others = interleaved(*self._others[::-1])
            others.sort(key=lambda other: (other.deed == "prints", bool(other.reach)))
            for suspect in (*suspects[: _SHOWN - 1], *others):
                is_plain = not suspect.broken and (
                    suspect.passes or suspect.mended == suspect.failures
                )
                lines.setdefault(suspect.line, suspect if is_plain else self._line_only(suspect))
            suspects = [*list(lines.values())[:_SHOWN], *prints]
            if self._kept and (failure := log.result or next(iter(log.failed), None)):
                editing = replace(editing, remaining=failure.verdict)
        return replace(self._finding, suspects=tuple(suspects), editing=editing)

    def _progress(self, stage: Stage, count: int = 0) -> Progress:
        return Progress(stage, self._finding.program, count)
