"""Which files are imported, and not read as Turnto's own source."""

import re
from pathlib import Path

from turnto.errors import FileError
from turnto.files.folders import files_below
from turnto.files.text import read_bytes, read_text

OFFICE = (".docx", ".docm", ".dotx", ".odt", ".fodt")
FICTION_BOOK = (".fb2", ".fbz", ".zip")
MARKDOWN = (".md", ".markdown")
MANUSCRIPTS = (*OFFICE, *FICTION_BOOK, *MARKDOWN, ".txt")
TWEE = (".twee", ".tw", ".tw2", ".twee2")
PAGES = (".html", ".htm")
TO_SAVE_AGAIN = (".doc", ".rtf", ".pdf", ".pages", ".epub")

_TURNTO_HEADING = re.compile(r"""^[^\S\n]*==[^\S\n]*[-\w]+[^\S\n]*(?:["“«].*)?$""", re.MULTILINE)


def is_importable(path: Path) -> bool:
    """A story that an editor saved as `.txt` is still a story."""
    suffix = path.suffix.lower()
    try:
        if path.is_dir():
            return not files_below(path, ".turn") and any(files_below(path, each) for each in TWEE)
        if suffix in PAGES:
            return b"<tw-storydata" in read_bytes(path).replace(b"\0", b"")
        if suffix in (".txt", *MARKDOWN):
            return not _TURNTO_HEADING.search(read_text(path))
    except FileError:
        return suffix in MANUSCRIPTS and path.is_file()
    except OSError:
        return False
    return suffix in MANUSCRIPTS + TWEE + TO_SAVE_AGAIN
