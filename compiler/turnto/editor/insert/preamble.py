"""The forms whose lines stand above the first heading: a group, and the making of a hero."""

from turnto.editor.insert.answers import Answers, CannotInsert
from turnto.editor.insert.forms import change_line
from turnto.editor.insert.source_text import Writer, as_prose, as_words, indented, quoted
from turnto.editor.rename import NAME
from turnto.names import fold


def group_lines(writer: Writer, answers: Answers) -> list[str]:
    typed, label = answers.needed("name", "need-name"), answers.text("label")
    name = typed.replace(" ", "_")
    if not NAME.fullmatch(name):
        raise CannotInsert("bad-name", name=typed)
    listed = writer.book.declarations.groups.get(fold(name))
    if writer.declared(name) or (listed and listed.source == "listed"):
        raise CannotInsert("name-taken", name=typed)
    members = [writer.group(each) or writer.amount(each) for each in answers.parts("members")]
    if not members:
        raise CannotInsert("need-members")
    head = [f"{name} {quoted(label)}" if label else name]
    head += (writer.word(each) for each in ("exclusive", "repeat") if answers.is_on(each))
    return [f"{writer.command('group', ', '.join(head))}: {', '.join(members)}"]


def hero_lines(writer: Writer, answers: Answers) -> list[str]:
    book, title = writer.book, answers.text("title")
    if any(book.volume_at(each.span) is writer.volume for each in book.heroes):
        raise CannotInsert("has-hero")
    steps = [line for each in answers.parts("heroes") for line in _ready_made(writer, each)]
    if wares := answers.parts("wares"):
        points = answers.needed("points", "need-points")
        steps.append(f"{writer.command('spend', points)}: {', '.join(map(writer.amount, wares))}")
    if things := answers.parts("things"):
        steps.append(change_line(writer, "gain", things))
    if not steps:
        raise CannotInsert("need-steps")
    return ["", writer.command("hero", title and quoted(title)), *indented(steps)]


def _ready_made(writer: Writer, answers: Answers) -> list[str]:
    name, about = as_words(answers.needed("name", "need-name")), answers.text("about")
    if ":" in name:
        raise CannotInsert("bad-name", name=name)
    if not (things := answers.parts("things")):
        raise CannotInsert("need-hero-things")
    listed = ", ".join(_score_or_thing(writer, each) for each in things)
    return [f"* {name}: {listed}", *indented([as_prose(about)] if about else [])]


def _score_or_thing(writer: Writer, answers: Answers) -> str:
    """A hero's stat is set, and anything else is gained."""
    if writer.is_stat(answers):
        return f"{writer.name(answers)} = {answers.needed('amount', 'need-number')}"
    return writer.amount(answers)
