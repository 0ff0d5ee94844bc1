"""The conventions that a reader with a pencil must know: only those that this book uses."""

from turnto.codegen.paper_text import BookWording
from turnto.model.book import Book, Volume
from turnto.model.flow import heading_boxes, is_action, pauses
from turnto.model.operands import limits, operands
from turnto.paper.document import Sheet
from turnto.syntax import ast
from turnto.syntax.traversal import has_dice, links, names_in
from turnto.wording.phrases import Text


def how_to_play(
    book: Book, volume: Volume, wording: BookWording, sheet: Sheet, everything: list[ast.Statement]
) -> list[Text]:
    assert volume.start is not None
    choices = [each for each in everything if isinstance(each, ast.Choice)]
    guards = [choice.guards for choice in choices]
    guards += [link.guards for each in everything for link in links(each)]
    rolled = [stat.start for stat in book.names.values()]
    rolled += (operand.expression for each in everything for operand in operands(each))
    kinds = set(map(type, everything))
    has_actions = any(map(is_action, everything))
    used = {
        "start": volume.entry,
        "no-start": not volume.entry,
        "series": book.is_series,
        "dice": any(has_dice(value) for value in rolled if value) or ast.RuleCall in kinds,
        "sheet": bool(
            sheet.stats or sheet.has_items or sheet.has_flags or sheet.sections or sheet.counters
        ),
        "limits": any(names_in(limit) for each in book.names.values() for limit in limits(each)),
        "flags": sheet.has_flags,
        "codewords": bool(sheet.codewords or sheet.other_codewords),
        "counters": bool(sheet.counters),
        "results": ast.Let in kinds,
        "choosing": bool(guards)
        and (ast.Conditional in kinds or any(pauses(each.body) for each in volume.paragraphs)),
        "passages": ast.Conditional in kinds,
        "boxes": any(each.once for each in guards) or any(map(heading_boxes, volume.paragraphs)),
        "payments": any(each.payments for each in guards),
        "actions": has_actions,
        "conditions": has_actions and ast.Conditional in kinds,
        "inner-choices": any(pauses(choice.body) for choice in choices),
        "returns": sheet.has_detours,
        "detours": book.is_series and sheet.has_detours,
        "secrets": ast.Secret in kinds,
    }
    phrases = wording.phrases
    start = wording.number(volume.start.name)
    first = next(each.title for each in book.volumes if each.entry)

    def say(topic: str) -> Text:
        table = "how-in-series" if book.is_series and f"how-in-series.{topic}" in phrases else "how"
        return phrases.say(f"{table}.{topic}", number=start, series=book.title, first=first)

    return [say(topic) for topic in used if used[topic]]
