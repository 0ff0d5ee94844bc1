"""A zip of XML files, as both an EPUB and a Word file are, with the same bytes each time."""

import io
import os
import re
import zipfile
from collections.abc import Mapping
from datetime import UTC, datetime

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def zipped(files: Mapping[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3
            entry.external_attr = 0o100644 << 16
            # Reading systems look for an EPUB's type at a fixed offset.
            entry.compress_type = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            writer.writestr(entry, data)
    return archive.getvalue()


def edition_date() -> datetime:
    """Both formats must have a date, and the clock's would make every build differ."""
    try:
        return datetime.fromtimestamp(int(os.environ["SOURCE_DATE_EPOCH"]), UTC)
    except (KeyError, ValueError, OverflowError, OSError):
        return datetime(2000, 1, 1, tzinfo=UTC)


def xml_safe(text: str) -> str:
    """Control characters come in with pasted text, and XML has no way to hold them."""
    return _NOT_XML.sub(lambda match: " " if match[0].isspace() else "", text)
