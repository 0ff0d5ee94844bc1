import os
import shutil

import pytest

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    """For a module only, since Playwright's event loop would get in the way of other tests'."""
    from playwright.sync_api import sync_playwright

    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    chromium = os.environ.get("TURNTO_CHROMIUM") or next(filter(None, found), None)
    assert chromium, "These tests need chromium on PATH, or its path in TURNTO_CHROMIUM."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_QUIET)
