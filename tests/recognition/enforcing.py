"""Has a paragraph's prose read, as an import does, and shows what became of it."""

from turnto.cache import Cache
from turnto.files.loading import book_from_text
from turnto.recognition.book import proposals_of
from turnto.recognition.proposals import patched
from turnto.workspace.findings import findings_of

ENDS = "".join(f'\n== {number}\n! end as ""' for number in range(2, 10))


class Enforced:
    """`prose` is paragraph 1, and may link to 2 to 9. `more` is further paragraphs."""

    def __init__(self, prose, rules="skill_stamina_luck", top="", more=""):
        language = "en" if max(prose, key=str.isalpha).isascii() else "ru"
        self.top = [f"! language {language}", f"! use {rules}", *top.splitlines()]
        self.body = f"== 1\n{prose}\n{more}{ENDS}"
        while self._take_sure_answers():
            pass

    def _take_sure_answers(self):
        self.book = book_from_text("\n".join([*self.top, self.body]), "book")
        self.left = proposals_of(self.book, Cache())
        sure = [(each.span.chunk, each.answers[0]) for each in self.left if not each.doubt]
        self.top += {each.name: each.line for _, own in sure for each in own.declarations}.values()
        lines = []
        for chunk in (each.chunk for each in self.book.summaries if each.heading):
            patches = [x for own, answer in sure if own is chunk for x in answer.patches]
            lines += patched(chunk.lines, patches)
        self.body = "\n".join(lines)
        return bool(sure)

    @property
    def prose(self):
        return self.body.split("\n== ")[0].removeprefix("== 1\n").strip()

    @property
    def errors(self):
        found = findings_of(self.book, "en", Cache())
        return [each.message for each in found if each.severity == "error"]

    @property
    def doubts(self):
        return [each.doubt.key.removeprefix("recognition.") for each in self.left]


def enforced(prose, **options):
    """The paragraph with its commands, which must make a book with no errors."""
    result = Enforced(prose, **options)
    assert result.errors == []
    return result.prose
