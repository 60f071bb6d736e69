"""What is inferred once for a problem, and serves all its searches."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from random import Random
from weakref import WeakKeyDictionary, proxy

from harness._inputs.inference import examples_among, infer, misfit
from harness._inputs.inference.shape import Shape
from harness._inputs.literals import Literals
from harness._model.cases import HUGE, Case
from harness._model.deadline import Deadline
from harness._model.errors import HarnessError, InvalidInput
from harness._model.guesses import Guess
from harness._problem.last_line import readings
from harness._problem.problem import Problem
from harness._search.leftovers import reads_it_all
from harness._search.sources.inferred.learning import ShapeLearner

#: The seconds after which learning ends. Only a slow validator comes near them.
_FOR_RULES, _FOR_SIZES = 12.0, 15.0
#: With no samples, each generator is asked for so many inputs.
_SEEDS = 8
_ADVICE = "Give a generator with --gen, or describe the input in a file input.format."
#: Nearly every problem allows an input of so many characters.
_MODEST = 1000
_NO_BOUND = Guess(
    "Is an input of this size allowed?",
    "The validator accepts sizes of more than a million, so it may lack a bound.",
    "If the statement allows less, add its bound to the validator.",
)

_known: WeakKeyDictionary[Problem, "Knowledge"] = WeakKeyDictionary()


class Knowledge:
    @classmethod
    def of(cls, problem: Problem) -> "Knowledge":
        if problem not in _known:
            _known[problem] = cls(proxy(problem))
        return _known[problem]

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        #: Valid texts, by their files.
        self.samples: dict[str, str] = {}
        for sample in examples_among([s for _, s in problem.samples], lambda sample: sample.text):
            with suppress(InvalidInput):
                text = readings(problem, sample)[0]
                self.samples[sample.origin] = problem.validated(Case(text))[0].text
        is_beside_generator = problem.spec.generators and not problem.spec.infer
        if is_beside_generator and not self.samples:
            self.samples = _shortest_printed(problem)
        #: The likeliest first.
        self.shapes = infer([*self.samples.values()])
        self._is_whole = reads_it_all(self._accepts, next(iter(self.samples.values()), ""))
        if is_beside_generator:
            return  # the advice below is to give one
        if problem.spec.infer and not problem.samples:
            raise HarnessError("--infer needs samples to infer from: give them with --tests DIR")
        if problem.samples and not self.shapes:
            first = problem.samples[0][1].origin
            problem.warn(f"{first} is empty or too long, so nothing was inferred. {_ADVICE}")
        elif self.shapes and self.shapes[0].is_vague:
            if not problem.spec.validators:
                raise HarnessError(f"{misfit(self.samples)} {_ADVICE}")
            problem.warn(f"{misfit(self.samples)} New inputs may differ little. {_ADVICE}")

    @property
    def has_rules(self) -> bool:
        return "rules" in vars(self)

    @cached_property
    def rules(self) -> tuple[list[str], list[Shape]]:
        """The valid inputs that were met in learning them, and the shapes that keep them."""
        return _within(_FOR_RULES, self._learner.learn_rules()), self._learner.variants

    @cached_property
    def sizes(self) -> list[Shape]:
        """Those shapes again, with sizes as great as is allowed."""
        _within(_FOR_SIZES, self._learner.learn_sizes())
        return self._learner.variants

    def guesses_about(self, text: str) -> tuple[Guess, ...]:
        """What a valid input takes for granted."""
        is_unbounded = "sizes" in vars(self) and self._learner.is_unbounded
        is_large = is_unbounded and len(text) > max(_MODEST, *map(len, self.samples.values()))
        return (_NO_BOUND,) if is_large else ()

    def is_valid(self, text: str) -> bool:
        return self._objection(text) is None

    @cached_property
    def literals(self) -> Literals:
        files = (path for path in self._problem.spec.programs if path.is_file())
        return Literals.of(path.read_text("utf-8", "replace") for path in files)

    @cached_property
    def _learner(self) -> ShapeLearner:
        samples = [*self.samples.values()]
        return ShapeLearner(self.shapes, samples, self._objection, self.literals, Random(0))

    def _accepts(self, text: str) -> bool:
        return self._problem.is_valid(text)

    def _objection(self, text: str) -> str | None:
        for validator in self._problem.programs.validators:
            if (complaint := validator.complaint(text)) is not None:
                return complaint
        return None if self._is_whole(text) else ""


def _shortest_printed(problem: Problem) -> dict[str, str]:
    """A generator's inputs, to stand in for samples."""
    found = {}
    for generator in problem.programs.generators:
        for seed in range(1, _SEEDS + 1):
            with suppress(InvalidInput):
                case = Case(generator.printed(generator.submit(seed), seed))
                name = f"{generator.part.path.name} with seed {seed}"
                found[name] = (text := problem.validated(case)[0].text)
                if len(text) > HUGE:
                    break
    return {name: found[name] for name in examples_among([*found], found.__getitem__)}


def _within(seconds: float, steps: Iterable[str | None]) -> list[str]:
    deadline, found = Deadline.after(seconds), []
    for text in steps:
        found += [text] if text else []
        if deadline.has_passed:
            break
    return found
