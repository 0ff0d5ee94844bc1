"""A real `turnto ide` process, and its window in Chromium."""

import time
from pathlib import Path
from subprocess import PIPE, Popen
from urllib.parse import parse_qs, urlsplit

import httpx
from playwright.sync_api import expect

from books import TURNTO
from forking import Forked
from scripts import built_ide

PATIENCE = 40
"""Seconds. Only a failing test waits this long."""

expect.set_options(timeout=PATIENCE * 1000)


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.02)
    return result


class Served:
    def __init__(self, home: Path, program=None, **process_options):
        """With a `program` or any of `Popen`'s options, it is started afresh and not forked."""
        built_ide()
        self.home, self.program, self.process_options = home, program, process_options
        self.folder = home if home.is_dir() else home.parent
        self.port = 0
        self.start()

    def start(self):
        """After a stop, on the same port, as a book's own port would be."""
        arguments = ["ide", self.home, "--no-browser", "--port", str(self.port)]
        if self.program or self.process_options:
            command = [*(self.program or TURNTO), *arguments]
            self.process = Popen(command, stdout=PIPE, **self.process_options)
        else:
            self.process = Forked(arguments)
        self.address = self.process.stdout.readline().decode().strip()
        parts = urlsplit(self.address)
        assert parts.port, "The server did not start."
        self.port, self.token = parts.port, parse_qs(parts.query)["token"][0]
        self.origin = f"http://127.0.0.1:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.kill()

    def request(self, method, path, headers=None, **options):
        headers = {"x-turnto-token": self.token, **(headers or {})}
        with httpx.Client(timeout=PATIENCE, trust_env=False, verify=False) as client:
            return client.request(method, self.origin + path, headers=headers, **options)

    def post(self, route, /, **body):
        return self.request("POST", f"/api/{route}", json=body)

    def call(self, route, /, **body):
        response = self.post(route, **body)
        assert response.status_code == 200, response.text
        return response.json()

    def read(self, name="story.turn"):
        return (self.folder / name).read_text(encoding="utf-8")


class Window:
    def __init__(self, context, served, complaints=None):
        self.context, self.served = context, served
        self.complaints = [] if complaints is None else complaints
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("console", self._note)
        self.page.goto(served.address)

    def _note(self, message):
        # The browser itself logs every refused request, and many tests ask for one.
        expected = ("Failed to load resource", "WebSocket connection")
        if message.type == "error" and not message.text.startswith(expected):
            self.complaints.append(message.text)

    def another_tab(self):
        return Window(self.context, self.served, self.complaints)

    def show(self, pane):
        """Gives the pane: paragraphs, files, search, play, map, print, names or tools."""
        self.page.locator(f"#tab-{pane}").click()
        return self.page.locator(f"#pane-{pane}")

    @property
    def editor(self):
        return self.page.locator("#pane-editor .cm-content")

    def type(self, text):
        """At the end of the open file, just as given."""
        self.editor.focus()
        self.page.keyboard.press("Control+End")
        self.page.keyboard.insert_text(text)
