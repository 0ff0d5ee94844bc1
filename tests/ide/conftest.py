import shutil
from pathlib import Path
from textwrap import dedent

import pytest

from books import write_files
from ide.window import Served, Window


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
        files = {"story.turn": files} if isinstance(files, str) else files
        dedented = {name: dedent(text) for name, text in files.items() if isinstance(text, str)}
        write_files(folder, files | dedented)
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
