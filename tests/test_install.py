"""Turnto installed as its users install it: outside the checkout, with Node or without."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import Distribution
from pathlib import Path
from zipfile import ZipFile

import pytest

from books import ROOT
from ide.window import Served


def run(*command, cwd, **options):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def repository(tmp_path):
    """The work tree without what git ignores, since a stale build would hide a missing file."""
    copy = tmp_path / "repository"
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(None, listed.split("\0")):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    run("git", "init", "-q", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=t", "-c", "user.email=t@t.example", "commit", "-qm", "t", cwd=copy)
    return copy


def without_node(folder):
    """An environment with every program of this one but Node's."""
    folder.mkdir()
    for place in map(Path, reversed(os.get_exec_path())):
        for program in place.iterdir() if place.is_dir() else ():
            if program.name not in ("node", "nodejs", "npm", "npx"):
                (folder / program.name).unlink(missing_ok=True)
                (folder / program.name).symlink_to(program)
    ours = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    alone = {key: value for key, value in os.environ.items() if key not in ours}
    return alone | {"PATH": str(folder)}


def assert_holds_the_package_and_no_typescript(wheel, repository):
    with ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    sources = run("git", "ls-files", "-z", "compiler", "grammar", "templates", cwd=repository)
    expected = {
        f"turnto/{name.removeprefix('compiler/turnto/')}" for name in sources.split("\0") if name
    }
    static = ("main.js", "main.css", "frame.js", "frame.css", "licences.txt")
    built = {"player/player.js", *(f"ide/static/{name}" for name in static)}
    assert held == expected | {f"turnto/templates/{name}" for name in built}
    assert not [name for name in held if name.endswith((".ts", ".tsx"))]


class Computer:
    """It has Python, with an environment that is empty at first, and no Node."""

    def __init__(self, folder):
        self.folder, self.env = folder, without_node(folder / "programs")
        run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=folder)
        self.turnto = folder / "env/bin/turnto"

    def run(self, *command):
        return run(*command, cwd=self.folder, env=self.env)

    def pip(self, *arguments):
        return self.run(sys.executable, "-m", "pip", "--python", "env/bin/python", *arguments)

    def install(self, requirement):
        """Gives the dependencies that it declares."""
        self.pip("install", "--no-compile", requirement)
        (metadata,) = self.folder.glob("env/lib/*/site-packages/turnto-*.dist-info")
        return Distribution.at(metadata).requires

    def assert_makes_a_book(self, name):
        for command in ("new", "build", "test"):
            self.run(self.turnto, command, name)
        built = self.folder / "dist" / name
        assert built.with_suffix(".pdf").read_bytes().startswith(b"%PDF")
        assert "runtime/machine" in built.with_suffix(".html").read_text(encoding="utf-8")
        assert "quay" in self.run(self.turnto, "play", f"dist/{name}.json", "--format", "json")


@pytest.mark.printing
@pytest.mark.toolchain
def test_it_works_after_an_install_on_a_computer_with_no_node(repository, tmp_path):
    """From git and then from a wheel, in one test so that the dependencies are installed once."""
    computer = Computer(tmp_path)
    needed = computer.install(f"git+{repository.as_uri()}")
    # By way of the source distribution, so that it is shown to be whole too.
    run(sys.executable, "-m", "build", "--outdir", tmp_path, cwd=repository)
    (wheel,) = tmp_path.glob("*.whl")
    assert_holds_the_package_and_no_typescript(wheel, repository)
    shutil.rmtree(repository)

    computer.assert_makes_a_book("x")
    ide = [computer.turnto, "ide", "x", "--no-browser"]
    refusal = subprocess.run(ide, cwd=tmp_path, env=computer.env, capture_output=True, text=True)
    assert refusal.returncode == 2
    assert "Install Node.js" in refusal.stderr

    computer.pip("uninstall", "--yes", "turnto")
    assert computer.install(wheel) == needed
    computer.assert_makes_a_book("y")
    served = Served(tmp_path / "y", [computer.turnto], env=computer.env)
    try:
        assert "cm-content" in served.request("GET", "/static/main.js").text
        assert "@codemirror/view" in served.request("GET", "/static/licences.txt").text
        assert served.call("overview")["title"] == "The Dark Lighthouse"
    finally:
        served.stop()
