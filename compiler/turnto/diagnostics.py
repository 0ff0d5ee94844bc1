"""Findings: as the compiler raises them, and as people and programs receive them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from turnto.messages import Message

Severity = Literal["error", "warning", "note"]
"""A note stops nothing, even under `--strict`."""

SEVERITIES: dict[str, Severity] = {
    "syntax": "error",
    "empty-book": "error",
    "unknown-paragraph": "error",
    "duplicate-paragraph": "error",
    "duplicate-name": "error",
    "undefined-codeword": "error",
    "undefined-name": "error",
    "wrong-kind": "error",
    "bad-argument": "error",
    "rule-fault": "error",
    "impossible-value": "error",
    "bad-picture": "error",
    "dead-end": "error",
    "roll-gap": "error",
    "roll-overlap": "error",
    "missing-outcome": "error",
    "number-clash": "error",
    "unreachable-paragraph": "warning",
    "no-way-out": "warning",
    "codeword-never-gained": "warning",
    "codeword-never-tested": "warning",
    "never-gained": "warning",
    "codeword-letter": "warning",
    "unused-declaration": "warning",
    "unknown-attribute": "warning",
    "lookalike-letters": "warning",
    "typed-number": "warning",
    "after-exit": "warning",
    "empty-block": "warning",
    "endless-loop": "warning",
    "choice-as-prose": "warning",
    "command-as-prose": "warning",
    "stale-condition": "warning",
    "silent-change": "warning",
    "words-mismatch": "warning",
    "untold-offset": "warning",
    "change-after-choice": "warning",
    "same-label": "warning",
    "hidden-link": "warning",
    "link-mismatch": "warning",
    "unsure-form": "note",
    "doubtful-reading": "warning",
    "not-imported": "warning",
    "unenforced": "note",
    "unsettled": "note",
    "unmerged": "warning",
    "unwinnable": "error",
    "stuck": "error",
    "fault-in-play": "error",
    "impossible-condition": "warning",
    "unreachable-in-play": "warning",
}

# A book with any other error has no meaning to build, so those cannot be silenced.
SILENCEABLE = frozenset(
    {code for code, severity in SEVERITIES.items() if severity != "error"}
    | {"dead-end", "roll-gap", "roll-overlap", "unwinnable", "stuck", "fault-in-play"}
)
_SUGGESTING = ("findings.did-you-mean", "findings.typed-latin", "findings.typed-cyrillic")


@dataclass(eq=False, slots=True)
class Chunk:
    """Lines that are parsed together: a story's heading with its body, or a line above the first.

    Any other file is one chunk. An edit elsewhere in a story leaves a chunk and its tree the same.
    """

    file: str
    """The path from the book's folder, with forward slashes."""
    lines: list[str] = field(repr=False)
    home: str = ""
    """In a series, the folder of its book."""


class Span(NamedTuple):
    """Part of one source line. Rows and columns count from 1, and columns count characters."""

    chunk: Chunk
    row: int
    """Within the chunk. `Book.line` gives the line within the file."""
    column: int
    length: int

    @property
    def file(self) -> str:
        return self.chunk.file

    @property
    def source_line(self) -> str:
        return self.chunk.lines[self.row - 1]

    @property
    def text(self) -> str:
        return self.source_line[self.column - 1 :][: self.length]


@dataclass(frozen=True)
class Finding:
    """Something wrong with a book, not yet put into any language.

    A message that speaks of another line holds that line's span as `line`.
    """

    code: str
    span: Span
    message: Message
    hint: Message | None = None
    paragraph: str | None = None
    name: str | None = None
    root: str | None = None
    remedies: tuple[str, ...] = ()
    kind: str | None = None


class Replacement(NamedTuple):
    """Of `length` characters, among which the end of a line counts as one."""

    file: str
    line: int
    column: int
    length: int
    text: str


class ReadyFix(NamedTuple):
    title: str
    does: str
    """What the game would then do."""
    source: tuple[str, ...]
    """The links, commands and declarations that it writes."""
    edits: tuple[Replacement, ...]


@dataclass(frozen=True)
class Diagnostic:
    """A finding in words."""

    code: str
    severity: Severity
    summary: str
    """What is wrong."""
    hint: str | None
    """How to mend it."""
    file: str
    line: int
    column: int
    length: int
    source_line: str
    paragraph: str | None
    name: str | None
    suggestion: str | None = None
    """What the hint says was probably meant, to put in that place."""
    root: str | None = None
    """The paragraph whose own finding of this code is the cause of this one."""
    remedies: tuple[str, ...] = ()
    """Lines that would each settle it, if put above the first heading."""
    kind: str | None = None
    """Where it is a question for the author to review: which kind of mechanic, or `comment`."""
    fixes: tuple[ReadyFix, ...] = ()
    """The answers to that question. An editor asks for them one question at a time instead."""

    @classmethod
    def of(
        cls, finding: Finding, severity: Severity, language: str, file: str, line: int = 0
    ) -> "Diagnostic":
        """`line` is needed in a story alone, since any other file is one chunk."""
        span, hint = finding.span, finding.hint
        return cls(
            code=finding.code,
            severity=severity,
            summary=finding.message.render(language),
            hint=hint.render(language) if hint else None,
            file=file,
            line=line or span.row,
            column=span.column,
            length=span.length,
            source_line=span.source_line,
            paragraph=finding.paragraph,
            name=finding.name,
            suggestion=str(hint.values["name"]) if hint and hint.key in _SUGGESTING else None,
            root=finding.root,
            remedies=finding.remedies,
            kind=finding.kind,
        )

    @property
    def message(self) -> str:
        return f"{self.summary} {self.hint}" if self.hint else self.summary

    def to_json(self) -> dict[str, object]:
        fixes = [x._asdict() | {"edits": [each._asdict() for each in x.edits]} for x in self.fixes]
        return {
            "code": self.code,
            "severity": self.severity,
            "message": self.message,
            "file": self.file,
            "line": self.line,
            "column": self.column,
            "paragraph": self.paragraph,
            "name": self.name,
            **({"root": self.root} if self.root else {}),
            **({"kind": self.kind, "fixes": fixes} if self.kind else {}),
        }


def stopping(diagnostics: Iterable[Diagnostic], strict: bool) -> list[Diagnostic]:
    """The errors, or if there are none and the check is `strict`, the warnings."""
    listed = list(diagnostics)
    errors = [each for each in listed if each.severity == "error"]
    return errors or [each for each in listed if strict and each.severity == "warning"]


def without_consequences(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """For a person to read: a finding is left out where its root is there to speak for it."""
    listed = list(diagnostics)
    roots = {(each.code, each.severity, each.paragraph) for each in listed}
    return [e for e in listed if not (e.root and (e.code, e.severity, e.root) in roots)]
