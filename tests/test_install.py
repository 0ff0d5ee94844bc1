"""Turnto installed as its users install it: outside the checkout, with Node or without."""

import os
import shutil
import subprocess
import sys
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
    alone = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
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


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_works_after_an_install_on_a_computer_with_no_node(repository, tmp_path, source):
    alone = without_node(tmp_path / "programs")
    requirement = f"git+{repository.as_uri()}"
    if source == "wheel":
        # By way of the source distribution, so that it is shown to be whole too.
        run(sys.executable, "-m", "build", "--outdir", tmp_path, cwd=repository)
        (requirement,) = tmp_path.glob("*.whl")
        assert_holds_the_package_and_no_typescript(requirement, repository)
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=tmp_path)
    programs = tmp_path / "env" / "bin"
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    run(*pip, "install", "--no-compile", requirement, cwd=tmp_path, env=alone)
    shutil.rmtree(repository)
    for command in ("new", "build", "test"):
        run(programs / "turnto", command, "x", cwd=tmp_path, env=alone)
    assert (tmp_path / "dist" / "x.pdf").read_bytes().startswith(b"%PDF")
    assert "runtime/machine" in (tmp_path / "dist" / "x.html").read_text(encoding="utf-8")
    assert "quay" in run(
        programs / "turnto", "play", "dist/x.json", "--format", "json", cwd=tmp_path
    )
    if source == "git":
        ide = [programs / "turnto", "ide", "x", "--no-browser"]
        refusal = subprocess.run(ide, cwd=tmp_path, env=alone, capture_output=True, text=True)
        assert refusal.returncode == 2
        assert "Install Node.js" in refusal.stderr
        return
    served = Served(tmp_path / "x", [programs / "turnto"], env=alone)
    try:
        assert "cm-content" in served.request("GET", "/static/main.js").text
        assert "@codemirror/view" in served.request("GET", "/static/licences.txt").text
        assert served.call("overview")["title"] == "The Dark Lighthouse"
    finally:
        served.stop()
