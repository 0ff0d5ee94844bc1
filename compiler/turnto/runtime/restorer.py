"""The states in a checked save, as states of the present edition of the book."""

from typing import Any

from turnto.bundle.format import Paragraph, Volume
from turnto.bundle.operations import KEYED
from turnto.errors import SaveError
from turnto.messages import Message
from turnto.runtime.machine import opening_routine
from turnto.runtime.places import blocks, collected, find, shape
from turnto.runtime.renames import Marks, Renames, in_doubt, keys_of, mentioned, paired
from turnto.runtime.saves import Save
from turnto.runtime.state import Call, Frame, State, Story
from turnto.runtime.values import NAME, PARAGRAPH, Value, is_true


class Visit:
    """A saved frame, with its keys looked up in the paragraph as it now is."""

    def __init__(self, paragraph: Paragraph, saved: dict[str, Any]) -> None:
        self.paragraph = paragraph
        self.saved = saved
        self._old: dict[str, list[str]] = saved.get("keys", {})
        self._pairs: dict[str, str] = {}
        for op in KEYED:
            self._pairs |= paired(self._old.get(op, []), keys_of(paragraph, op))

    def key(self, old: str) -> str:
        return self._pairs.get(old, old)

    def positions(self, keys: list[str], *ops: str) -> tuple[int, ...]:
        code = enumerate(self.paragraph["code"])
        known = {each["key"]: at for at, each in code if "key" in each and each["op"] in ops}
        return tuple(known[key] for key in map(self.key, keys) if key in known)

    def may_repeat(self, spent: list[str]) -> bool:
        return in_doubt(spent, self._old.get("choice", []), keys_of(self.paragraph, "choice"))

    def frame_at(
        self, place: int, saved: dict[str, Any], renames: Renames, own: list[str] | None = None
    ) -> Frame | None:
        """A frame that has just done that operation. None if its menus no longer lead there."""
        code = self.paragraph["code"]
        offers = self.positions([menu["offer"] for menu in saved["menus"]], "offer")
        # Each menu leads into a block. Depth proves nothing: nested choices join outer menus.
        within = blocks(code)
        in_block = [within[at] is not None for at in (*offers, place)]
        if in_block != [False] + [True] * len(saved["menus"]):
            return None
        spent = self.positions(saved["spent"], "choice")

        def waiting(keys: list[str], at: int) -> tuple[int, ...]:
            known = {each for each in self.positions(keys, "choice", "secret") if each < at}
            return tuple(sorted(known | (set(collected(code, at)) - set(spent))))

        menus = tuple(
            (offer, waiting(menu["waiting"], offer))
            for offer, menu in zip(offers, saved["menus"], strict=True)
        )
        own_waiting = () if own is None else waiting(own, place)
        locals_ = renames.table(saved["locals"])
        return Frame(self.paragraph, place + 1, locals_, own_waiting, spent, menus)


class Restorer:
    def __init__(self, story: Story, marks: Marks, save: Save) -> None:
        self.story = story
        self.save = save
        self.renames = Renames(story, marks, save)
        self.notices: list[Message] = []
        self.visits = [Visit(self._paragraph(each["paragraph"]), each) for each in save["frames"]]
        self.top = self.visits[-1]

    def notice(self, phrase: str, **values: object) -> None:
        if all((each.key, each.values) != (f"errors.{phrase}", values) for each in self.notices):
            self.notices.append(Message(f"errors.{phrase}", **values))

    def path(self) -> list[str]:
        return [name for name in map(self.renames.paragraph, self.save["path"]) if name]

    def on_arrival(self, fresh: State) -> State:
        """`fresh` has the start values, for the variables that are newer than the save."""
        state = self._overlaid(fresh, self.save, is_final="now" not in self.save)
        state.frames = list(map(self._after_detour, self.visits))
        return state

    def now(self, arrival: State) -> State:
        """All but the top frame's progress and the calls."""
        now = self.save["now"]
        latest = {field: self.save[field] | now[field] for field in ("values", "starts", "boxes")}
        latest["chapters"] = self.save["chapters"] + now["chapters"]
        state = self._overlaid(arrival, latest, is_final=True)
        state.ending = now["ending"]
        if self.top.may_repeat(now["spent"]):
            self.notice("save-may-repeat", number=self.top.paragraph["number"])
        return state

    def top_frame(self) -> Frame | None:
        """None if the place where the reader stood cannot be found again."""
        now, top = self.save["now"], self.top
        if now["at"] is None:
            return None if self.save.get("begun", True) else Frame(top.paragraph)
        block = now["at"]["block"]
        place = find(top.paragraph["code"], now["at"] | {"block": block and top.key(block)})
        return None if place is None else top.frame_at(place, now, self.renames, now["waiting"])

    def calls(self, book: Volume) -> list[Call] | None:
        """None if the routines that were running have been rewritten."""
        if (saved_calls := self.save["now"]["calls"]) is None:
            return None
        routines = self.story.routines | {"": opening_routine(self.story, book)}
        calls = []
        for saved in saved_calls:
            routine, position = routines.get(saved["routine"]), int(saved["position"])
            if not routine or shape(routine) != saved["shape"] or position >= len(routine["code"]):
                return None
            calls.append(
                Call(routine, self.renames.table(saved["locals"]), saved["into"], position)
            )
        return calls

    def _paragraph(self, name: str) -> Paragraph:
        if found := self.renames.paragraph(name):
            return self.story.paragraphs[found]
        raise SaveError(Message("errors.save-paragraph-gone", paragraph=self._as_saved(name)))

    def _as_saved(self, paragraph: str) -> Message:
        """How the reader knew a paragraph that is gone."""
        if saved := self.save.get("paragraphs", {}).get(paragraph):
            return Message("errors.save-old-paragraph", number=int(saved["number"]))
        return Message("errors.save-some-paragraph")

    def _overlaid(self, base: State, saved: dict[str, Any], is_final: bool) -> State:
        """What is lost deserves a notice only if the reader still had it on saving."""
        state, lost = base.copy(), len(self.notices)
        state.starts = base.starts.copy()
        for old, value in sorted(saved["values"].items()):
            name = self.renames.variable(old)
            if name in state.values and (
                isinstance(value, int) or self.story.variables[name]["kind"] == "memory"
            ):
                state.values[name] = self.renames.value(value)
                if old in saved["starts"]:
                    state.starts[name] = self.renames.value(saved["starts"][old])
                self._check_mentions(value)
            elif is_true(value):
                self._name_gone(old)
        boxes = sorted(saved["boxes"].items())
        state.ticks = frozenset(tick for each in boxes for tick in self._ticks(*each))
        state.chapters = tuple(each for each in saved["chapters"] if each in self.story.chapters)
        if not is_final:
            del self.notices[lost:]
        return state

    def _name_gone(self, name: str) -> None:
        if name in self.save.get("labels", {}):
            self.notice("save-name-gone", label=self.save["labels"][name])
        else:
            self.notice("save-something-gone")

    def _check_mentions(self, value: Value) -> None:
        for name in sorted(set(mentioned(value, NAME))):
            if not self.renames.variable(name):
                self._name_gone(name)
        if not all(map(self.renames.paragraph, mentioned(value, PARAGRAPH))):
            self.notice("save-something-gone")

    def _ticks(self, old_name: str, boxes: list[dict[str, Any]]) -> list[tuple[str, str]]:
        ticked = [box["key"] for box in boxes if box["ticked"]]
        name = self.renames.paragraph(old_name)
        if name is None:
            self.notice("save-ticks-gone", paragraph=self._as_saved(old_name))
            return []
        paragraph = self.story.paragraphs[name]
        old, new = [box["key"] for box in boxes], paragraph.get("boxes", [])
        pairs = paired(old, new)
        # A box that is gone may have moved to another paragraph.
        if not pairs.keys() >= set(ticked) or in_doubt(ticked, old, new):
            self.notice("save-may-repeat", number=paragraph["number"])
        return [(name, pairs[key]) for key in ticked if key in pairs]

    def _after_detour(self, visit: Visit) -> Frame:
        saved, number = visit.saved, visit.paragraph["number"]
        if saved["after"] is None:
            return Frame(visit.paragraph)
        for place in visit.positions([saved["after"]], "detour"):
            if frame := visit.frame_at(place, saved, self.renames):
                if visit.may_repeat(saved["spent"]):
                    self.notice("save-may-repeat", number=number)
                return frame
        self.notice("save-paragraph-changed", number=number)
        return Frame(visit.paragraph, spent=visit.positions(saved["spent"], "choice"))
