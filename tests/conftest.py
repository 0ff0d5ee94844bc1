"""What the whole suite shares: its set-up, its tiers and the browser."""

import compileall
import gc
import os
import shutil
import signal
import sys
from unittest.mock import patch

import pytest
from playwright.sync_api import sync_playwright

from books import ROOT
from player.reader import Reader
from scripts import built_player

_SLOW_KINDS = {
    "browser": "drives Chromium",
    "printing": "lays out a PDF, or sets whole books or fonts for another edition",
    "search": "goes through many random books, a very large book, a hard proof or a long play",
    "toolchain": "installs, type-checks or runs a copy of the project",
}
# The headless shell opens a page for a third of the work, since it has no window to make.
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
]


def pytest_configure(config):
    for name, meaning in (_SLOW_KINDS | {"quick": "has none of the slow marks"}).items():
        config.addinivalue_line("markers", f"{name}: {meaning}")
    # Where Python is told to write no bytecode, each run would compile the tests afresh, and each
    # process that a test starts the package.
    sys.dont_write_bytecode = False
    compileall.compile_dir(ROOT / "compiler", quiet=1)
    # A shell starts its background jobs with Ctrl-C ignored, and their children inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")
    if item.path.is_relative_to(ROOT / "tests/export/pdf"):
        item.add_marker("printing")
    if not any(map(item.get_closest_marker, _SLOW_KINDS)):
        item.add_marker("quick")


def pytest_collection_modifyitems(items):
    # The longest test goes first, or one worker would be left with it while the others idle.
    items.sort(key=lambda item: item.path.name != "test_install.py")


def pytest_collection_finish():
    # As in the `turnto` command: books are many objects, and searching them for cycles is slow.
    gc.freeze()
    gc.set_threshold(200_000)


@pytest.fixture(autouse=True)
def _quick_tests_print_nothing(request):
    if not request.node.get_closest_marker("quick"):
        yield
        return
    refusal = pytest.fail.Exception("A test that lays out a PDF needs `@pytest.mark.printing`.")
    with patch("weasyprint.HTML.render", side_effect=refusal):
        yield


@pytest.fixture(scope="module")
def browser():
    """For a module only, since Playwright's event loop would get in the way of other tests'."""
    found = filter(None, map(shutil.which, _CHROMIUMS))
    chromium = os.environ.get("TURNTO_CHROMIUM") or next(found, None)
    assert chromium, "These tests need chromium on PATH, or its path in TURNTO_CHROMIUM."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_CHROMIUM_FLAGS)


def _reading(browser, folder, **device):
    """Every test of the page also shows that it fetched nothing and logged no error."""
    built_player()
    context = browser.new_context(reduced_motion="reduce", offline=True, **device)
    reader = Reader(context, folder)
    yield reader
    context.close()
    assert reader.complaints == []


@pytest.fixture
def reader(browser, tmp_path):
    yield from _reading(browser, tmp_path, viewport={"width": 1200, "height": 800})


@pytest.fixture
def phone(browser, tmp_path):
    screen = {"width": 390, "height": 760}
    yield from _reading(browser, tmp_path, viewport=screen, has_touch=True, is_mobile=True)
