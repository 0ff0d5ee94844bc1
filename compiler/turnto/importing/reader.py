"""Reads a manuscript of any kind. A file's content counts for more than its name."""

import re
from pathlib import Path, PurePosixPath

from turnto.files.encodings import detect
from turnto.files.text import read_bytes, tidy
from turnto.importing.file_types import FICTION_BOOK, MARKDOWN, OFFICE, TO_SAVE_AGAIN
from turnto.importing.formats.archives import Archive
from turnto.importing.formats.picture_files import PictureFiles
from turnto.importing.formats.plain import read_plain
from turnto.importing.manuscript import Manuscript, refusal

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_ARCHIVES = (b"Rar!\x1a", b"7z\xbc\xaf", b"\x1f\x8b\x08")
_HEAD = 4096
_TEXTS = (".txt", *MARKDOWN)


def read_manuscript(path: Path) -> Manuscript:
    data = read_bytes(path)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08")):
        del data
        return _read_archive(path)
    return _read_unpacked(data, path)


def _read_archive(path: Path) -> Manuscript:
    archive = Archive(path)
    names = {name.replace("\\", "/").lower() for name in archive.names}
    if "[content_types].xml" in names or "word/document.xml" in names:
        from turnto.importing.office.docx import read_docx

        del archive
        return read_docx(path)
    if "content.xml" in names:
        from turnto.importing.office.odt import read_odt

        del archive
        return read_odt(path)
    if "meta-inf/container.xml" in names:
        raise refusal("save-epub", path)
    if path.suffix.lower() == ".pages" or "index/document.iwa" in names:
        raise refusal("save-pages", path)
    if path.suffix.lower() in OFFICE:
        raise refusal("not-a-document", path)
    name = _only_manuscript(archive, path)
    return _read_unpacked(archive.read(name), path, archive, name)


def _only_manuscript(archive: Archive, path: Path) -> str:
    """Libraries put a note about themselves beside the book, so a text file counts least."""
    names = [name for name in archive.names if not re.search(r"(?:^|/)(?:\._|__MACOSX/)", name)]
    for suffixes in ((".fb2",), OFFICE + TO_SAVE_AGAIN, _TEXTS):
        found = [name for name in names if name.lower().endswith(suffixes)]
        found = [name for name in found if "readme" not in name.lower()] or found
        if len(found) == 1 and found[0].lower().endswith((".fb2", *_TEXTS)):
            return found[0]
        if found:
            raise refusal("archive-unpack", path, names=tidy(", ".join(found[:5]))[:300])
    raise refusal("archive-empty", path)


def _read_unpacked(
    data: bytes, path: Path, archive: Archive | None = None, name: str = ""
) -> Manuscript:
    """`name` is the file's own, if it came out of an archive."""
    suffix = PurePosixPath(name or path.name).suffix.lower()
    head = data[:_HEAD].decode(detect(data[:_HEAD]), "ignore").lstrip("\ufeff \t\r\n")
    if phrase := _foreign(data, head, suffix):
        raise refusal(phrase, path)
    if re.search(r"(?i)<(?:\w+:)?FictionBook\b", head) or (suffix == ".fb2" and "<" in head):
        from turnto.importing.formats.fb2 import read_fb2

        return read_fb2(data, path)
    if head.startswith("<") and "<office:document" in head:
        from turnto.importing.office.odt import read_odt

        return read_odt(path)
    if suffix in MARKDOWN:
        from turnto.importing.formats.markdown import read_markdown

        return read_markdown(data, path, PictureFiles(path, archive, name))
    if suffix in TO_SAVE_AGAIN:
        raise refusal(f"save-{suffix[1:]}", path)
    if suffix in OFFICE + FICTION_BOOK:
        raise refusal("archive-damaged" if suffix == ".zip" else "not-a-document", path)
    return read_plain(data, path)


def _foreign(data: bytes, head: str, suffix: str) -> str | None:
    """The phrase that refuses a file whose first bytes give it away."""
    if not head and len(data) < _HEAD:
        return "empty"
    if data.startswith(_OLD_OFFICE):
        return "password" if "EncryptedPackage".encode("utf-16-le") in data else "save-doc"
    if data.startswith(_OTHER_ARCHIVES):
        return "archive-method"
    if head.startswith("{\\rtf"):
        return "save-rtf"
    if head.startswith("%PDF"):
        return "save-pdf"
    is_page = re.match(r"(?i)<!doctype html|<html|<\?xml|MIME-Version:", head)
    if is_page and re.search(r"(?i)<html|<w:wordDocument|<pkg:package", head):
        return None if suffix in MARKDOWN or "<FictionBook" in head else "save-page"
    return None
