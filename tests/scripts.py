"""The tests run the scripts that are shipped, so those must not be older than their source."""

import subprocess
import sys
from functools import cache

from books import ROOT


@cache
def built_player():
    return _built("player/player.js", "build_player.py", "player/**/*.*")


@cache
def built_ide():
    built_player()
    return _built("ide/static/main.js", "build_ide.py", "**/*.*")


def _built(script, tool, sources):
    built = ROOT / "templates" / script
    newest = max(path.stat().st_mtime for path in (ROOT / "web").glob(sources))
    if not built.exists() or built.stat().st_mtime < newest:
        subprocess.run([sys.executable, ROOT / "tools" / tool], check=True)
    return built
