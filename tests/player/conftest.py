import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser

from player.interpreters import PLAYER, ROOT
from player.reader import Reader


@pytest.fixture(scope="session", autouse=True)
def built_player() -> None:
    """The tests run the script that is shipped, so it must not be older than its source."""
    script = PLAYER / "player.js"
    newest = max(path.stat().st_mtime for path in (ROOT / "web" / "player").rglob("*.ts"))
    if not script.exists() or script.stat().st_mtime < newest:
        subprocess.run([sys.executable, ROOT / "tools" / "build_player.py"], check=True)


def _reading(browser: Browser, folder: Path, **device: Any) -> Iterator[Reader]:
    """Every test of the page also shows that it fetched nothing and logged no error."""
    context = browser.new_context(reduced_motion="reduce", offline=True, **device)
    reader = Reader(context, folder)
    yield reader
    context.close()
    assert reader.complaints == []


@pytest.fixture
def reader(browser: Browser, tmp_path: Path) -> Iterator[Reader]:
    yield from _reading(browser, tmp_path, viewport={"width": 1200, "height": 800})


@pytest.fixture
def phone(browser: Browser, tmp_path: Path) -> Iterator[Reader]:
    screen = {"width": 390, "height": 760}
    yield from _reading(browser, tmp_path, viewport=screen, has_touch=True, is_mobile=True)
