"""Times the IDE's map in Chromium: its first picture, and its frames while it is dragged."""

import os
import shutil
import subprocess
import time
from statistics import median

from playwright.sync_api import sync_playwright

from analysis.hard_books import adventure, open_world
from benchmarks.measuring import head, row
from ide.window import Served, Window

BOOKS = [
    ("Adventure", adventure(400, 40)),
    ("Adventure", adventure(4000, 40)),
    ("Open world", open_world(400)),
    ("Open world", open_world(4000)),
]

# A move of the mouse in every frame, which is more than Playwright can send.
DRAG = """async (canvas) => {
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const send = (target, type, turn) => target.dispatchEvent(new MouseEvent(type, {
    bubbles: true, view: window,
    clientX: x + width / 2 + 250 * Math.sin(turn),
    clientY: y + height / 2 + 120 * Math.sin(2 * turn),
  }));
  const frames = [];
  send(canvas, "mousedown", 0);
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 1; frame <= 120; frame++) {
    send(window, "mousemove", frame * Math.PI / 60);
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  send(window, "mouseup", 0);
  return frames;
}"""


def dragged(window):
    window.page.wait_for_timeout(1000)
    frames = window.page.locator(".map-stage canvas").evaluate(DRAG)
    return f"{median(frames):.0f} / {max(frames):.0f}"


def measure(window):
    page = window.page
    overview = window.served.call("overview")
    page.locator("#pane-paragraphs").get_by_text(overview["paragraphs"][0]["name"]).first.wait_for()
    page.get_by_role("button", name="Fill the window").click()
    page.wait_for_timeout(2000)
    began = time.perf_counter()
    pane = window.show("map")
    pane.locator("canvas").wait_for()
    page.wait_for_function("() => !document.querySelector('.map-status')")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    first = time.perf_counter() - began
    whole = dragged(window)
    pane.get_by_role("combobox").first.fill(str(len(overview["paragraphs"]) // 2))
    page.keyboard.press("Enter")
    close = dragged(window)
    for _ in range(2):
        page.keyboard.press("-")
    counts = [f"{len(overview[each]):,}" for each in ("paragraphs", "links")]
    return [*counts, f"{first:.1f} s", whole, dragged(window), close]


def launch_chromium(playwright):
    chromium = os.environ.get("TURNTO_CHROMIUM") or shutil.which("chromium")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    return playwright.chromium.launch(executable_path=chromium, args=quiet)


def run(folder):
    head("Book", "Paragraphs", "Links", "First picture", "Whole map", "Halfway in", "Close")
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for title, story in BOOKS:
            (folder / "story.turn").write_text(story, encoding="utf-8")
            served = Served(folder, stderr=subprocess.DEVNULL)
            context = browser.new_context(viewport={"width": 1440, "height": 860}, locale="en")
            try:
                row(title, *measure(Window(context, served)))
            finally:
                context.close()
                served.stop()
