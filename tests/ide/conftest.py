import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from books import ROOT
from ide.window import Served, Window


@pytest.fixture(scope="session", autouse=True)
def built_window():
    """The tests run the scripts that are shipped, so those must not be older than their source."""
    for script, tool, sources in (
        ("player/player.js", "build_player.py", "player/**/*.*"),
        ("ide/static/main.js", "build_ide.py", "**/*.*"),
    ):
        built = ROOT / "templates" / script
        newest = max(path.stat().st_mtime for path in (ROOT / "web").glob(sources))
        if not built.exists() or built.stat().st_mtime < newest:
            subprocess.run([sys.executable, ROOT / "tools" / tool], check=True)


@pytest.fixture
def serve(tmp_path):
    """Takes a story, a folder to copy, or a dict of names and their text or bytes."""
    running = []

    def start(files, home="", **process_options):
        folder = tmp_path / ("book" + "s" * len(running))
        if isinstance(files, Path):
            shutil.copytree(files, folder)
            files = {}
        folder.mkdir(exist_ok=True)
        for name, text in ({"story.turn": files} if isinstance(files, str) else files).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
        running.append(Served(folder / home, **process_options))
        return running[-1]

    yield start
    for each in running:
        each.stop()


@pytest.fixture
def window(browser, serve):
    """Takes what `serve` does, or a `Served`. No test may log an error, or fetch from elsewhere."""
    opened = []

    def start(files, **device):
        served = files if isinstance(files, Served) else serve(files)
        usual = {"viewport": {"width": 1440, "height": 860}, "locale": "en-GB"}
        context = browser.new_context(reduced_motion="reduce", **usual | device)
        opened.append(Window(context, served))
        return opened[-1]

    yield start
    for each in opened:
        each.context.close()
    assert [complaint for each in opened for complaint in each.complaints] == []
