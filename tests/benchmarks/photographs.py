"""The peak memory of a book with sixty photographs of 12 megapixels, in each format."""

import numpy as np
from PIL import Image, ImageFilter

from benchmarks.equivalents import Tale
from benchmarks.measuring import TURNTO, cost, head, row

COUNT, SIZE, GOAL = 60, (4000, 3000), 1024
BUILDS = {
    **{name: ["--to", name] for name in ("pdf", "html", "json", "epub", "docx")},
    "proof copy": ["--proof"],
    "all five at once": ["--to", "pdf,html,json,epub,docx"],
}


def photograph(seed):
    """Detail at every scale, and a sensor's grain, so that it packs as a camera's picture does."""
    random = np.random.default_rng(seed)
    picture = Image.new("RGB", (8, 6), "grey")
    for width, strength in ((8, 90), (40, 40), (200, 25), (1000, 18), (SIZE[0], 12)):
        size = (width, width * SIZE[1] // SIZE[0])
        pixels = np.asarray(picture.resize(size, Image.Resampling.BICUBIC), np.int16)
        channels = 3 if width < 1000 else 1
        pixels += random.integers(-strength, strength, (*size[::-1], channels), np.int16)
        picture = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    return picture.filter(ImageFilter.UnsharpMask(1, 30))


def write_book(folder):
    """The first is the cover, every third lies on its side, and every fifth has a page."""
    (folder / "pictures").mkdir(parents=True)
    names = [f"pictures/{each}.jpg" for each in range(COUNT)]
    whole = photograph(0)
    for number, name in enumerate(names):
        exif = Image.Exif()
        exif[0x0112] = 6 if number % 3 == 0 else 1
        shifted = np.roll(np.asarray(whole), number * 61, axis=1)
        Image.fromarray(shifted).save(folder / name, quality=92, exif=exif)
    lines, unused = [], iter(names)
    for line in Tale(2 * COUNT).turn().splitlines():
        lines.append(line)
        if line.startswith("==") and (name := next(unused, None)):
            lines.append(f"![A view]({name})")
    (folder / "story.turn").write_text("\n".join(lines), encoding="utf-8")
    (folder / "book.toml").write_text(f'[print]\ncover = "{names[0]}"\nfull_page = {names[1::5]}\n')


def run(folder):
    write_book(book := folder / "album")
    weight = sum(each.stat().st_size for each in (book / "pictures").iterdir()) / 2**20
    head(f"{COUNT} photographs, {weight:,.0f} MB", "Time", "Memory", "Goal", "Written")
    checked = cost(TURNTO, "check", book)
    row("`check`", f"{checked.seconds:.1f} s", f"{checked.megabytes:,.0f} MB", "", "")
    for name, options in BUILDS.items():
        out = folder / name
        its = cost(TURNTO, "build", book, *options, "--out", out, "--format", "json")
        written = sum(each.stat().st_size for each in out.iterdir()) / 2**20
        figures = (f"{each:,.0f} MB" for each in (its.megabytes, GOAL, written))
        row(name, f"{its.seconds:.0f} s", *figures)
