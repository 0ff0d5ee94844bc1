"""`python -m benchmarks.manuscripts.convert OUT --aon …` writes real books as manuscripts."""

import json
import re
import shutil
import subprocess
import tempfile
import tomllib
from argparse import ArgumentParser
from pathlib import Path

from benchmarks.manuscripts import aon, jafl, seeker
from benchmarks.manuscripts.typescript import Typescript
from books import ROOT

BOOKS = tomllib.loads(Path(__file__).with_name("books.toml").read_text(encoding="utf-8"))
SOURCES = {
    "aon": "Project Aon's en/xml",
    "jafl": "Java Fabled Lands' folder with books.ini",
    "seeker": "Seeker's Assets/Gamebooks",
    "ff": "a copy of offm2/ffgamebooks",
    "castle": "a copy of eldalex/BlackCastleDungeon",
    "questbook": "a copy of quercitron/questbook",
}


def main():
    parser = ArgumentParser(prog="python -m benchmarks.manuscripts.convert", description=__doc__)
    parser.add_argument("out", metavar="OUT", type=Path, help="gets tune, held and reserve")
    for source, meaning in SOURCES.items():
        parser.add_argument(f"--{source}", type=Path, metavar="FOLDER", help=meaning)
    options = parser.parse_args()
    if options.out.resolve().is_relative_to(ROOT.resolve()):
        parser.error("the books are under copyright, so OUT must be outside the checkout")
    for name, book in BOOKS.items():
        source, file = book["source"].split(":")
        if folder := getattr(options, source):
            path = options.out / book["set"] / name
            path.parent.mkdir(parents=True, exist_ok=True)
            _convert(source, folder / file, book, path)


def _convert(source, file, book, path):
    if source == "seeker":
        seeker.read(file, seeker.Style(*book["style"])).save(path)
    elif source in ("aon", "jafl"):
        {"aon": aon, "jafl": jafl}[source].read(file).save(path)
    elif source == "castle":
        _castle(file).save(path)
    elif file.suffix.lower() == path.suffix:
        shutil.copy(file, path)
    elif file.suffix == ".pdf":
        subprocess.run(["pdftotext", file, path], check=True)
    else:
        with tempfile.TemporaryDirectory() as folder:
            office = ["soffice", f"-env:UserInstallation={Path(folder).as_uri()}", "--headless"]
            to_word = ["--convert-to", "docx:MS Word 2007 XML", "--outdir", folder]
            subprocess.run([*office, *to_word, file], check=True, capture_output=True)
            shutil.move(Path(folder, f"{file.stem}.docx"), path)


def _castle(file):
    """This copy has lost some line breaks, and ends with two paragraphs of its program's own."""
    glued = r"(?<=[.!?\d])(?=[А-Я])|(?<=[А-Я])(?=Мастерство)"
    texts = json.loads(file.read_text(encoding="utf-8")).items()
    return Typescript(
        paragraphs={n: [re.sub(glued, "\n", each["content"])] for n, each in texts if int(n) < 999}
    )


if __name__ == "__main__":
    main()
