"""The Play pane, as an author uses it."""

import io
import json
from contextlib import redirect_stdout

from playwright.sync_api import expect

from turnto.cli.main import run


class Play:
    def __init__(self, window):
        self.window, self.page = window, window.page
        self.pane = window.show("play")
        self.frame = self.pane.frame_locator("iframe")
        self.text = self.frame.locator("#transcript")
        self.situation = self.frame.locator("#situation")
        self.remarks = self.pane.get_by_role("status")
        self.is_at(0, 0)

    def choose(self, *choices):
        for words in choices:
            self.frame.locator("#choices").get_by_role("button", name=words).press("Enter")

    def enter(self, field, text):
        self.frame.locator(field).fill(text)
        self.frame.locator(field).press("Enter")

    def press(self, name):
        self.pane.get_by_role("button", name=name, exact=True).click()

    def is_at(self, made, known):
        expect(self.pane.locator(".play-count")).to_have_text(f"Move {made} of {known}")

    def edit(self, old, new, name="story.turn"):
        """As another program would, which the window takes like any other edit."""
        text = self.window.served.read(name)
        assert old in text
        (self.window.served.folder / name).write_text(text.replace(old, new), encoding="utf-8")

    @property
    def dice(self):
        return self.text.locator(".roll").all_text_contents()

    def open_walk(self, name):
        self.press("Walks…")
        self.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()

    def save_walk(self, name="saved"):
        """Gives its steps, once `turnto test` has passed it."""
        self.press("Walks…")
        self.page.get_by_label("Save this play as").fill(name)
        self.page.keyboard.press("Enter")
        expect(self.page.get_by_role("dialog")).to_have_count(0)
        folder = self.window.served.folder
        walk = folder / "walks" / f"{name}.walk"
        with redirect_stdout(io.StringIO()) as output:
            run(["test", str(folder), str(walk), "--format", "json"])
        report = json.loads(output.getvalue())
        assert [each["failure"] for each in report["walks"]] == [None]
        return [line for line in walk.read_text(encoding="utf-8").splitlines() if line]
