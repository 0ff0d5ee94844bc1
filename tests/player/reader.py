"""Someone with a browser, who opens books from disk."""

import json
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, ConsoleMessage, Locator, Page, Request

from player.interpreters import compiled
from turnto.bundle.format import Bundle
from turnto.export.html import render_html

HARBOUR = """\
! title "The Harbour"
! author "A. Writer"
! language en
! codeword Anchor, Ashes
! flag paladin "the title Paladin"
! item rope "coil of rope", defence = 1
! item meal
! counter Marlock
! stat gold "Gold" = 4
! stat LUCK "Luck" = 1d6 + 6, max = start

= Before you begin
Take a pencil.

== 1 "The quay"
Rain drums on the *customs shed*.
* (pay 3 gold, repeat) Buy a rope
    ! gain rope
* (if has rope) Climb down the well -> 2
* Put to sea -> 3

== 2
! visit Marlock
! gain Anchor
! gain paladin
! gain 2 meal
! secret -> 137
You may [[climb out -> 1]], or, with ashes, [[(if has Ashes) dig -> 4]], or swim to [[3]].

== 3
! roll 2d6
    ? 2-6
        ! lose 1d10 LUCK
        -> 1
    ? 7+ -> 4

== 4
! gain Ashes
The sea keeps you.
! end death

= The deep
It is dark here.

== 137
You lay your hand on the bell.
! end victory

= Afterword
Thank you for reading.
"""


class Reader:
    def __init__(self, context: BrowserContext, folder: Path) -> None:
        self.context = context
        self.folder = folder
        self.complaints: list[str] = []
        context.set_default_timeout(15_000)
        context.on("console", self._logged)
        context.on("request", self._requested)
        context.on("weberror", lambda error: self.complaints.append(str(error.error)))
        self.page: Page = context.new_page()

    def _logged(self, message: ConsoleMessage) -> None:
        if message.type in ("error", "warning"):
            self.complaints.append(message.text)

    def _requested(self, request: Request) -> None:
        if not request.is_navigation_request() or not request.url.startswith("file:"):
            self.complaints.append(f"fetched {request.url}")

    def open(self, book: str | Bundle = HARBOUR, script: str = "", name: str = "book") -> Page:
        """`name` is both the book's id and the page's file name; `script` follows the `#`."""
        bundle = compiled(book) if isinstance(book, str) else book
        path = self.folder / f"{name}.html"
        path.write_text(render_html({**bundle, "id": name}), encoding="utf-8")
        if self.page.url != "about:blank":
            # A change of the `#` alone would not read the new file.
            self.page.goto("about:blank")
        self.page.goto(path.as_uri() + (f"#{script}" if script else ""))
        return self.page

    def choose(self, *choices: str) -> None:
        for words in choices:
            self.page.locator("#choices").get_by_role("button", name=words).click()

    def press(self, name: str) -> None:
        self.page.get_by_role("button", name=name, exact=True).click()

    def type_number(self, number: str) -> None:
        self.page.get_by_role("textbox").fill(number)
        self.page.keyboard.press("Enter")

    @property
    def number(self) -> Locator:
        """The number of the paragraph that the reader is at."""
        return self.page.locator("#transcript .number").last

    @property
    def sheet(self) -> Locator:
        return self.page.locator("#sheet-body")

    @property
    def notices(self) -> Locator:
        return self.page.locator("#notices")

    def exported(self, button: str = "Export this game") -> Any:
        """From the dialog of saves, which must be open."""
        with self.page.expect_download() as download:
            self.press(button)
        return json.loads(download.value.path().read_text(encoding="utf-8"))

    def import_file(self, data: bytes) -> None:
        path = self.folder / "сохранение.json"
        path.write_bytes(data)
        with self.page.expect_file_chooser() as chooser:
            self.press("Import from a file")
        chooser.value.set_files(path)
