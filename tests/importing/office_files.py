"""What the tests of Word's and Writer's documents share."""

import io
import zipfile

from PIL import Image


def zipped(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return path


def png():
    data = io.BytesIO()
    Image.new("RGB", (8, 8), "teal").save(data, "PNG")
    return data.getvalue()


def texts(manuscript):
    return [block.text for block in manuscript.blocks]


def links(manuscript):
    runs = (run for block in manuscript.blocks for run in block.runs)
    return [(run.text, run.anchor) for run in runs if run.anchor]


def looks(block):
    return [(run.text, "i" * run.em + "b" * run.strong) for run in block.runs]


def losses(manuscript):
    """Each must have its words in both languages."""
    for loss in manuscript.losses:
        assert loss.message.render("en") != loss.message.render("ru")
    return [
        (loss.line, loss.message.key.removeprefix("office.lost-")) for loss in manuscript.losses
    ]
