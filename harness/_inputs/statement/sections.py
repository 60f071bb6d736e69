"""The parts of a statement: what it says of the input, its samples and its limits."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile
from typing import Literal

from harness._inputs.statement.markup import plain_prose, unwrapped

SectionKind = Literal["story", "input", "constraints", "other", "examples", "sample", "answer"]

#: So many sentences about the input are read, and so many characters of each.
_MOST_SENTENCES, _LONGEST_SENTENCE = 150, 600
_HEADINGS: dict[SectionKind, str] = {
    "sample": r"(?:sample|example) input|예제 ?입력|입력 ?예[제시]|input(?= ?#?\d)",
    "answer": r"(?:sample|example) output|output for (?:the )?sample input|예제 ?출력"
    r"|출력 ?예[제시]|output(?= ?#?\d)",
    "examples": r"examples?|samples?(?: tests?)?|예제",
    "input": (
        r"(?:the )?inputs?(?: format| specification| description| data)?|입력(?: ?형식| ?설명)?"
    ),
    "constraints": r"constraints?|limits|제한(?: ?사항| ?조건)?|제약 ?(?:조건|사항)",
    "story": r"problem(?: statement| description)?|description|statement|문제(?: ?설명)?",
    "other": r"(?:the )?outputs?(?: format| specification| description)?|notes?|hints?|scoring"
    r"|sub(?:task|score)s?|explanation|interaction|partial scores?|출력(?: ?형식| ?설명)?"
    r"|힌트|노트|출처|서브태스크|알고리즘 분류|제출 정보|분류|성능 요약|제출 일자",
}
_DECORATION = re.compile(r"^(?:[\s#*=\[-]|`{3})+|(?:[\s#*=:\]-]|copy|복사)+$", re.I)
_SECONDS = re.compile(
    r"(?:time limit(?: per test)?|시간 ?제한)\W{0,9}(\d{1,5}(?:\.\d+)?) ?(ms|milli|s|초)", re.I
)
_MEGABYTES = re.compile(
    r"(?:memory limit(?: per test)?|메모리 ?제한)\W{0,9}(\d{1,5}) ?(mi?b|mega|gi?b)", re.I
)
#: Baekjoon has them in a table, below their headings.
_TABLE = re.compile(
    r"시간 제한.{0,9}메모리 제한.{0,200}?(\d{1,3}(?:\.\d+)?) ?초.{0,60}?(\d{1,5}) ?MB", re.S
)
_SENTENCE_END = re.compile(
    r"(?<!i\.e)(?<!e\.g)(?<=[^.\s])\. +(?=[^a-z(]|[a-z][_\s-])|(?<=다)\.(?! ?\()|\n"
)


@dataclass(frozen=True)
class Sentence:
    text: str
    section: SectionKind


@dataclass(frozen=True)
class Statement:
    #: Those of the input's section come first.
    sentences: tuple[Sentence, ...] = ()
    #: Inputs, each with its answer if it has one.
    samples: tuple[tuple[str, str | None], ...] = ()
    seconds: float | None = None
    megabytes: float | None = None

    @property
    def has_input_section(self) -> bool:
        return any(sentence.section == "input" for sentence in self.sentences)


def read_statement(text: str) -> Statement:
    text = unwrapped(text)
    sections = list(_sections(text))
    # One section's exponents show whether the others' were lost.
    kinds = [
        kind for kind in ("input", "constraints", "story") if any(k == kind for k, _ in sections)
    ]
    bodies = ("\n".join(x for k, lines in sections if k == kind for x in lines) for kind in kinds)
    prose = plain_prose("\n\0\n".join(body.replace("\0", "")[:30_000] for body in bodies))
    sentences = [
        Sentence(sentence, kind)  # type: ignore[arg-type]
        for kind, body in zip(kinds, prose.split("\0"), strict=False)
        for sentence in list(_sentences(body))[:_MOST_SENTENCES]
    ]
    letters = re.findall(r"[^\W\d_]", "".join(s.text for s in sentences if s.section == "input"))
    if 3 * sum(not re.match("[A-Za-z가-힣]", letter) for letter in letters) > len(letters):
        sentences = []  # it is in another language
    return Statement(tuple(sentences), tuple(_samples(sections)), *_limits(text))


def _sections(text: str) -> Iterator[tuple[SectionKind, list[str]]]:
    kind: SectionKind = "story"
    lines: list[str] = []
    has_examples = False
    for line in text.split("\n"):
        title = _DECORATION.sub("", line).lower() if len(line) < 60 else ""
        found = title and next(
            (k for k, h in _HEADINGS.items() if re.fullmatch(rf"(?:{h}) ?#?\d*", title)), None
        )
        if not found:
            lines.append(line)
            continue
        yield kind, lines
        # Codeforces heads its samples as it does its sections.
        has_examples = found == "examples" or (has_examples and title in ("input", "output"))
        if has_examples and found != "examples":
            found = "sample" if title == "input" else "answer"
        kind, lines = found, ["```"] * line.startswith("```")
    yield kind, lines


def _sentences(prose: str) -> Iterator[str]:
    for piece in _SENTENCE_END.split(prose):
        if (sentence := piece.strip().removesuffix(".").strip()) and sentence != "```":
            yield sentence[:_LONGEST_SENTENCE]


def _samples(sections: Sequence[tuple[SectionKind, list[str]]]) -> Iterator[tuple[str, str | None]]:
    for at, (kind, lines) in enumerate(sections):
        if kind == "sample" and (text := _block(lines)):
            after = sections[at + 1 : at + 2]
            is_answered = after and after[0][0] == "answer"
            yield text, (_block(after[0][1], is_answer=True) or None) if is_answered else None


def _block(lines: Sequence[str], *, is_answer: bool = False) -> str:
    """What is fenced, or else all of it. Only a fence tells an answer from a remark after it."""
    # A button may stand above it, but the same word within it is data.
    lines = [*dropwhile(lambda line: line in ("", "Copy", "복사"), map(str.rstrip, lines))]
    fences = [at for at, line in enumerate(lines) if line.startswith("```")]
    text = "\n".join(lines[fences[0] + 1 : fences[1]] if len(fences) > 1 else lines).strip("\n")
    if (
        is_answer
        and len(fences) < 2
        and re.search(r"[^\W\d]+\W*(?: \S+){3,}[.:]$|\n\n", text, re.M)
    ):
        return ""
    return text and text + "\n"


def _limits(text: str) -> tuple[float | None, float | None]:
    if table := _TABLE.search(text):
        return float(table[1]) or None, float(table[2]) or None
    time, memory = _SECONDS.search(text), _MEGABYTES.search(text)
    seconds = float(time[1]) / (1000 if time[2].lower()[0] == "m" else 1) if time else 0
    megabytes = float(memory[1]) * (1024 if memory[2].lower()[0] == "g" else 1) if memory else 0
    return seconds or None, megabytes or None
