"""Bundle the IDE's window into `templates/ide/static/`. This alone of the build needs Node."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
IDE = ROOT / "templates" / "ide"
ENTRIES = ("main.tsx", "play/frame.ts")


def build_ide() -> None:
    with TemporaryDirectory() as name:
        scratch = Path(name)
        modules = _modules(scratch)
        _run(
            shutil.which("esbuild", path=modules / ".bin") or "esbuild",
            *(ROOT / "web" / "ide" / each for each in ENTRIES),
            *("--bundle", "--minify", "--target=es2022", "--log-level=warning"),
            *("--entry-names=[name]", "--outdir=static", "--metafile=inputs.json"),
            cwd=scratch,
            NODE_PATH=str(modules),
        )
        inputs = json.loads((scratch / "inputs.json").read_text(encoding="utf-8"))["inputs"]
        (scratch / "static" / "licences.txt").write_text(_licences(inputs, modules), "utf-8")
        (IDE / "static").mkdir(exist_ok=True)
        for built in (scratch / "static").iterdir():
            draft = IDE / "static" / f".{built.name}.{os.getpid()}"
            shutil.copyfile(built, draft)
            draft.replace(IDE / "static" / built.name)


def build_if_possible() -> None:
    """An install goes on without the window, and `turnto ide` then says how to get it."""
    try:
        build_ide()
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"warning: `turnto ide` was not built, as it needs Node: {error}", file=sys.stderr)


def _modules(scratch: Path) -> Path:
    """A developer's own, or else just what the window needs, installed out of the way."""
    if (ROOT / "node_modules" / "esbuild").is_dir():
        return ROOT / "node_modules"
    for name in ("package.json", "package-lock.json", ".npmrc"):
        shutil.copy(ROOT / name, scratch)
    _run(shutil.which("npm") or "npm", "ci", "--omit=dev", "--no-audit", "--silent", cwd=scratch)
    return scratch / "node_modules"


def _licences(inputs: dict[str, object], modules: Path) -> str:
    """The libraries in the bundle ask that their notices go with it."""
    inside = (each.rpartition("node_modules/")[2] for each in inputs if "node_modules/" in each)
    packages = {"/".join(each.split("/")[: 2 if each[0] == "@" else 1]) for each in inside}
    return "\n\n".join(
        f"{package}\n\n{notice.read_text(encoding='utf-8')}"
        for package in sorted(packages)
        for notice in sorted((modules / package).glob("[Ll][Ii][Cc][Ee][Nn]*"))
    )


def _run(*command: str | Path, cwd: Path, **variables: str) -> None:
    subprocess.run(command, cwd=cwd, env=os.environ | variables, check=True)


if __name__ == "__main__":
    build_ide()
