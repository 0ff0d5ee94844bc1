"""A state by its names, so that it outlives edits to the book. `docs/bundle.md` has the format."""

from collections.abc import Iterable
from typing import Any

from turnto.bundle.format import Paragraph
from turnto.bundle.validation import check_document
from turnto.errors import SaveError
from turnto.messages import Message
from turnto.runtime.sizes import Sizes
from turnto.runtime.state import Frame, Menu, State, Story
from turnto.runtime.values import Fault, is_true

FORMAT = "turnto-save"
VERSION = 1

Save = dict[str, Any]


def state_to_save(story: Story, state: State) -> Save:
    ticked = sorted({paragraph for paragraph, _ in state.ticks})
    return {
        "format": FORMAT,
        "version": VERSION,
        "book": {"id": story.bundle["id"], "title": story.bundle["title"]},
        "values": state.values.copy(),
        "starts": state.starts.copy(),
        "boxes": {
            paragraph: [
                {"key": key, "ticked": (paragraph, key) in state.ticks}
                for key in story.paragraphs[paragraph].get("boxes", [])
            ]
            for paragraph in ticked
        },
        "chapters": list(state.chapters),
        "frames": [_frame_to_save(frame) for frame in state.frames],
    }


def _frame_to_save(frame: Frame) -> dict[str, Any]:
    code = frame.paragraph["code"]

    def keys(positions: Iterable[int]) -> list[str]:
        return [code[position]["key"] for position in positions]

    return {
        "paragraph": frame.paragraph["id"],
        "after": code[frame.position - 1]["key"] if frame.position else None,
        "locals": frame.locals.copy(),
        "spent": keys(frame.spent),
        "menus": [
            {"offer": code[menu.offer]["key"], "waiting": keys(menu.waiting)}
            for menu in frame.menus
        ],
    }


def check_save(story: Story, save: object) -> Save:
    """Refuse anything but a whole save of this book."""
    checked = check_document(save, "save", FORMAT, VERSION, SaveError)
    tables = checked["values"], checked["starts"], *(each["locals"] for each in checked["frames"])
    sizes = Sizes()
    try:
        for table in tables:
            for value in table.values():
                sizes.bounded(value)
    except Fault:
        raise SaveError(Message("errors.save-damaged", place="/")) from None
    book = checked["book"]
    if book["id"] != story.bundle["id"] and book["title"] != story.bundle["title"]:
        raise SaveError(Message("errors.save-other-book", title=book["title"]))
    for frame in checked["frames"]:
        if frame["paragraph"] not in story.paragraphs:
            raise SaveError(Message("errors.save-paragraph-gone", paragraph=frame["paragraph"]))
    return checked


def restore_state(story: Story, save: Save, state: State) -> list[Message]:
    """Lay a checked save over a fresh state, and say what no longer fits the book."""
    notices = []
    for name, value in save["values"].items():
        if name in state.values and (
            isinstance(value, int) or story.variables[name]["kind"] == "memory"
        ):
            state.values[name] = value
            state.starts[name] = save["starts"].get(name, state.starts[name])
        elif is_true(value):
            notices.append(Message("errors.save-name-gone", name=name))
    state.ticks = frozenset(
        (paragraph, key)
        for paragraph, boxes in save["boxes"].items()
        if paragraph in story.paragraphs
        for key in _ticked_boxes(boxes, story.paragraphs[paragraph].get("boxes", []))
    )
    state.chapters = tuple(chapter for chapter in save["chapters"] if chapter in story.chapters)
    state.frames = []
    for saved in save["frames"]:
        paragraph = story.paragraphs[saved["paragraph"]]
        frame = _restore_frame(paragraph, saved)
        if frame is None:
            notices.append(Message("errors.save-paragraph-changed", paragraph=paragraph["name"]))
        state.frames.append(frame or Frame(paragraph))
    return notices


def _ticked_boxes(saved: list[dict[str, Any]], keys: list[str]) -> list[str]:
    """A box is found by its key; reworded boxes are paired in order, if as many came as went."""
    ticked = {box["key"]: box["ticked"] for box in saved}
    gone = [box["ticked"] for box in saved if box["key"] not in keys]
    new = [key for key in keys if key not in ticked]
    if len(gone) == len(new):
        ticked.update(zip(new, gone, strict=True))
    return [key for key in keys if ticked.get(key)]


def _restore_frame(paragraph: Paragraph, saved: dict[str, Any]) -> Frame | None:
    """None if the place after its detour cannot be found again."""
    if saved["after"] is None:
        return Frame(paragraph)
    code = paragraph["code"]

    def find(keys: list[str], *kinds: str) -> tuple[int, ...]:
        return tuple(
            position
            for position, operation in enumerate(code)
            if operation["op"] in kinds and operation["key"] in keys
        )

    detour = find([saved["after"]], "detour")
    offers = [find([menu["offer"]], "offer") for menu in saved["menus"]]
    if not detour or not all(offers):
        return None
    # Each menu leads into a choice's block. Depth proves nothing: nested choices join outer menus.
    within_choice = [
        any(operation["op"] == "choice" and operation["next"] > place for operation in code[:place])
        for place, *_ in (*offers, detour)
    ]
    if within_choice != [False] + [True] * len(offers):
        return None
    menus = tuple(
        Menu(offer[0], find(menu["waiting"], "choice", "secret"))
        for offer, menu in zip(offers, saved["menus"], strict=True)
    )
    locals_ = saved["locals"].copy()
    return Frame(paragraph, detour[0] + 1, locals_, (), find(saved["spent"], "choice"), menus)
