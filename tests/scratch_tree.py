"""A copy of the package with something half added to it, to see what notices."""

import ast
import re
import shutil
import subprocess
import sys

from books import ROOT


def scratch_tree(folder, edits):
    """Each edit is a path from the root, a text that occurs there once, and its replacement."""
    for part in ("compiler", "grammar"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    for path, old, new in edits:
        text = (folder / path).read_text("utf-8")
        assert text.count(old) == 1, (path, old)
        (folder / path).write_text(text.replace(old, new), "utf-8")
    return folder


def run_turnto(folder, *arguments):
    """The copy's command line, laid out as it is when installed."""
    package = folder / "compiler" / "turnto"
    for name, target in (("grammar", folder / "grammar"), ("templates", ROOT / "templates")):
        if not (package / name).exists():
            (package / name).symlink_to(target)
    command = [sys.executable, "-c", "from turnto.cli.main import main; main()", *arguments]
    return subprocess.run(command, cwd=package.parent, capture_output=True, text=True)


def type_errors(folder):
    """mypy's errors, each as the file within the package, the function and the message."""
    if (ROOT / ".mypy_cache").is_dir():  # It spares checking the libraries again.
        shutil.copytree(ROOT / ".mypy_cache", folder / ".mypy_cache")
    shutil.copy(ROOT / "pyproject.toml", folder)
    command = [sys.executable, "-m", "mypy", "compiler/turnto"]
    report = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert report.returncode in (0, 1), report.stdout + report.stderr
    found = re.findall(r"(?m)^compiler.turnto.(\S+):(\d+): error: (.*)", report.stdout)
    return [
        (path, _function_at(folder / "compiler" / "turnto" / path, int(line)), message)
        for path, line, message in found
    ]


def _function_at(path, line):
    around = [
        node
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.FunctionDef) and node.lineno <= line <= node.end_lineno
    ]
    return around[0].name if around else None
