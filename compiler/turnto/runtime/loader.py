"""Brings a machine to where a save left off. `docs/developers/bundle.md` gives the steps."""

from dataclasses import replace
from typing import Any

from turnto.bundle.format import Volume
from turnto.bundle.operations import StyledRun, is_shown, traits
from turnto.errors import TurntoError
from turnto.messages import Message
from turnto.runtime.dice import Dice
from turnto.runtime.journal import Checkpoint, Journal
from turnto.runtime.offers import Offer
from turnto.runtime.places import passed
from turnto.runtime.restorer import Restorer
from turnto.runtime.saves import (
    calls_to_save,
    derived_values,
    in_progress,
    is_on_sheet,
    numbers,
    waits_for,
)
from turnto.runtime.state import Call, Frame, State


class Loader:
    def __init__(self, journal: Journal, restorer: Restorer, book: Volume) -> None:
        """`book` is where a game that had not begun begins."""
        self.journal, self.restorer, self.book = journal, restorer, book
        self.machine, self.save = journal.machine, restorer.save
        self.now = self.save.get("now", {})
        self.begun: bool = self.save.get("begun", True)
        self.path = restorer.path()
        self.moves = list(map(restorer.top.key, self.save["moves"]))
        self.dice = list(map(int, self.save["dice"]))
        self.arrival = self._arrival()

    def load(self, real_dice: bool) -> list[Message]:
        machine, paced = self.machine, self.machine.paced
        if self.now:
            self._resume()
        else:
            self._replay_unchecked(real_dice)
        # The save may wait for something that this reader leaves to the program.
        machine.dice.real, machine.paced = real_dice, paced
        if machine.offer.dice and not real_dice:
            machine.go_on()
        if not paced:
            self.journal.pass_pauses()
        return self.restorer.notices

    def _arrival(self) -> State:
        machine = self.machine
        machine.dice = Dice(int(self.save["seed"]))
        zeroes = {variable["id"]: 0 for variable in machine.story.stored}
        machine.state = State(zeroes, frames=[Frame(self.restorer.top.paragraph)])
        if not self.begun:
            return machine.state
        # Names that were declared after the save was made take their start values.
        machine.roll_start_values()
        return self._settled(self.restorer.on_arrival(machine.state))

    def _settled(self, state: State) -> State:
        if self.begun:
            self.machine.state = state
            self.machine.settle_all()
        return state

    def _set_dice(self, replayed: list[int], real: bool) -> None:
        self.machine.dice = dice = Dice(int(self.save["seed"]), drawn=int(self.save["drawn"]))
        dice.replayed.extend(replayed)
        dice.real = real

    def _replay(self, moves: list[str], dice: list[int], real: bool) -> bool:
        """Play again from the arrival. Whether all the moves were made and all the dice taken."""
        machine = self.machine
        self._set_dice(dice, real)
        machine.events = []
        self.journal.path[:] = self.path
        if self.begun:
            machine.state = self.arrival.copy()
            machine.resume()
        else:
            machine.state = State()
            self.journal.begin(self.book)
        is_whole = all(map(self.journal.repeat, moves))
        left = machine.dice.replayed
        if is_whole and machine.state.calls:
            # These were typed ahead, for the rule that is still running.
            machine.dice.typed += left
        elif left:
            is_whole = False
        left.clear()
        return is_whole

    def _attempt_replay(self, real: bool) -> bool | None:
        """None after a fault of the book's."""
        try:
            return self._replay(self.moves, self.dice, real)
        except TurntoError:
            return None

    def _replay_unchecked(self, real_dice: bool) -> None:
        """A save of version 1 has no outcome to compare with, so only what is left over tells."""
        is_whole = self._attempt_replay(real_dice)
        if not is_whole:
            if is_whole is None or self.machine.state.ending:
                self._replay([], [], real_dice)
            self._notice_replayed()

    def _notice_replayed(self) -> None:
        self.restorer.notice("save-paragraph-changed", number=self.restorer.top.paragraph["number"])

    # A save that says where it stood

    @property
    def _is_real(self) -> bool:
        waits = self.now["waits"]
        return bool(waits == "dice" or (waits == "move" and self.save.get("realDice")))

    def _resume(self) -> None:
        machine, restorer = self.machine, self.restorer
        saved = self._settled(restorer.now(self.arrival))
        frame, calls = restorer.top_frame(), restorer.calls(self.book)
        machine.paced = self.now["waits"] == "pause" or (self._is_real and machine.paced)
        is_whole = self._replay_exactly()
        if not (is_whole and frame and self._has_sheet(saved) and self._stands_at(frame, calls)):
            was_stuck = self._is_stuck
            machine.paced = True
            is_back = frame and self._restore(saved, frame, calls)
            if not is_back or (self._is_stuck and not was_stuck):
                self._resume_nearby(saved)
        self._notice_differences()

    def _replay_exactly(self) -> bool | None:
        """Whether it took just the save's moves and dice; None after a fault."""
        is_whole = self._attempt_replay(self._is_real)
        dice = self.machine.dice
        has_used_them = dice.drawn == self.save["drawn"] and len(dice.typed) == self.now["ahead"]
        return is_whole and bool(has_used_them)

    @property
    def _is_stuck(self) -> bool:
        return not self.machine.state.ending and self.machine.offer.is_empty

    @property
    def _has_stayed(self) -> bool:
        return len(self.journal.path) == len(self.path) + self.begun

    def _has_sheet(self, saved: State) -> bool:
        state = self.machine.state
        names = map(self.restorer.renames.variable, self.save["values"] | self.now["values"])
        return (state.ticks, state.ending) == (saved.ticks, saved.ending) and all(
            state.values.get(name) == saved.values.get(name) for name in names if name
        )

    def _stands_at(self, frame: Frame, calls: list[Call] | None) -> bool:
        machine, waits = self.machine, waits_for(self.machine.offer)
        # Until the reader has done something here, the book's new numbers may as well apply.
        has_played = bool(self.moves or self.dice)

        def progress(frame: Frame, running: list[dict[str, Any]] | None) -> object:
            # Rules that have been rewritten cannot be compared.
            written = [] if calls is None else running or []
            return (
                frame.spent,
                [offer for offer, _ in frame.menus],
                [(call["routine"], call["position"]) for call in written],
                has_played and numbers([frame.locals, [call["locals"] for call in written]]),
            )

        return (
            self._has_stayed
            and (waits, in_progress(machine.state, waits))
            == (self.now["waits"], frame.position - 1)
            and set(frame.waiting) <= set(machine.frame.waiting)
            and progress(machine.frame, calls_to_save(machine))
            == progress(frame, self.now["calls"])
        )

    def _restore(self, saved: State, frame: Frame, calls: list[Call] | None) -> bool:
        """Go straight to the saved state, though the moves no longer lead there."""
        used = max(len(self.dice) - int(self.now["ahead"]), 0)
        self._set_dice([], self._is_real)
        self.machine.dice.used, self.machine.dice.typed = self.dice[:used], self.dice[used:]
        start = self.arrival if self.begun else State(frames=[Frame(frame.paragraph)])
        self.journal.checkpoint = Checkpoint(start, self.moves.copy(), self.begun)
        self.journal.path[:] = self.path + [frame.paragraph["id"]] * self.begun
        if not self._continue_from(replace(saved, frames=[*saved.frames[:-1], frame]), calls):
            return False
        if calls is None:
            self._notice_replayed()
        elif calls and self.begun:
            arguments = frame.code[frame.position - 1].get("arguments")
            if numbers(arguments) != self.now["arguments"]:
                self.restorer.notice("save-old-numbers", number=frame.paragraph["number"])
        return True

    def _resume_nearby(self, saved: State) -> None:
        """The saved place is gone, so go as far as the moves lead, with the saved sheet."""
        machine, now = self.machine, self.now
        is_whole = self._replay_exactly()
        if is_whole and self._has_sheet(saved):
            return
        has_strayed = machine.state.ending or not (is_whole or self._has_stayed)
        if is_whole is None or (has_strayed and not saved.ending):
            self._replay([], [], self._is_real)
        # Such as the ending that stood in for a book which had not yet been written.
        if saved.ending and not (self.moves or self.dice or now["values"] or now["boxes"]):
            return
        self._notice_replayed()
        if machine.state.ending or not self.begun:
            return
        state = machine.state.copy()
        frame = state.frames[-1]
        frame.position = in_progress(state, waits_for(machine.offer)) + 1
        if self._has_stayed:
            spent = self.restorer.top.positions(now["spent"], "choice")
            frame.spent += tuple(each for each in spent if each not in frame.spent)
            frame.waiting = tuple(each for each in frame.waiting if each not in spent)
        near = replace(saved, frames=state.frames, chapters=state.chapters, ending=None)
        if not self._continue_from(near, None if state.calls else []):
            self._replay([], [], self._is_real)

    def _continue_from(self, saved: State, calls: list[Call] | None) -> bool:
        """Ask again what the reader was being asked. With no `calls`, their rule begins anew.

        The top frame is just past the operation in progress. False if play cannot go on from there.
        """
        machine = self.machine
        machine.state = state = saved.copy()
        frame, arrivals = machine.frame, len(self.journal.path)
        its_traits = traits(frame.code[frame.position - 1])
        has_called = not frame.position or "calls" in its_traits
        if not (has_called if calls else frame.position):
            return False
        try:
            self._show_paragraph()
            if state.ending:
                machine.events.append({"type": "end", "ending": state.ending})
                machine.wait(Offer())
                return True
            if calls:
                state.calls = [call.copy() for call in calls]
            elif calls is not None or "sets" not in its_traits:
                frame.position -= 1
            machine.go_on()
        except TurntoError:
            return False
        if calls is None and len(self.journal.path) == arrivals:
            # What the rule charges or gives as it begins is on the saved sheet already.
            for variable in filter(is_on_sheet, machine.story.stored):
                machine.state.values[variable["id"]] = saved.values[variable["id"]]
            machine.events = [each for each in machine.events if each["type"] != "change"]
        return not machine.state.ending

    def _show_paragraph(self) -> None:
        """As much of it as the reader is sure to have seen."""
        machine, frame = self.machine, self.machine.frame
        machine.events = []
        if self.begun:
            first = self.journal.checkpoint.state.frames[-1].position
            seen = [frame.code[at] for at in passed(frame.code, frame.position - 1) if at >= first]
            code = [*filter(is_shown, seen)]
            machine.events = machine.read([{"title": "", "file": "", "code": code}])
            arrival = {"type": "enter", "paragraph": frame.paragraph["id"], "returning": first > 0}
            machine.events[0] = arrival
            # The save does not say which mechanics ran, so their words are shown as any others.
            for event in machine.events:
                if event["type"] == "text":
                    event["text"] = [*map(_unmarked, event["text"])]

    def _notice_differences(self) -> None:
        """However it came about: a new limit, a new formula, or a place that could not be found."""
        machine = self.machine
        saved = self.save["values"] | self.now["values"] | self.now["derived"]
        values = machine.state.values | derived_values(machine)
        for old, was in sorted(saved.items()):
            name = self.restorer.renames.variable(old)
            if name in values and isinstance(was, int) and values[name] != was:
                variable = machine.story.variables[name]
                if is_on_sheet(variable):
                    label = variable["label"]
                    self.restorer.notice(
                        "save-value-changed", label=label, was=was, now=values[name]
                    )


def _unmarked(run: str | StyledRun) -> str | StyledRun:
    if not isinstance(run, str):
        run = run.copy()
        run.pop("mark", None)
    return run
