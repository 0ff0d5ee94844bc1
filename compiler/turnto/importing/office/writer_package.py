"""The parts of an OpenDocument text, whether it is zipped or one flat file."""

import posixpath
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from turnto.errors import FileError
from turnto.files.text import read_bytes
from turnto.importing.formats.archives import Archive
from turnto.importing.formats.picture_files import from_base64
from turnto.importing.formats.xml import parse_xml
from turnto.importing.office.trees import NOTHING, child, shortened
from turnto.messages import Message

_PREFIXES = {
    "drawing": "draw",
    "xsl-fo-compatible": "fo",
    "svg-compatible": "svg",
    "http://www.w3.org/1999/xlink": "xlink",
    "http://www.w3.org/XML/1998/namespace": "xml",
    "http://purl.org/dc/elements/1.1/": "dc",
}


class Package:
    """In its trees a name such as `text:p` is `text-p`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._archive = None if _is_flat(path) else Archive(path)
        self._names = set(self._archive.names) if self._archive else set()
        self._pictures: dict[str, bytes] = {}
        if self._archive is None:
            content = styles = meta = shortened(parse_xml(read_bytes(path), path), _prefix_of)
        else:
            manifest = self._tree("META-INF/manifest.xml")
            if any(each.tag == "manifest-encryption-data" for each in manifest.iter()):
                raise FileError(Message("manuscripts.password", path=path))
            content, styles, meta = map(self._tree, ("content.xml", "styles.xml", "meta.xml"))
        self.text = child(content, "office-body", "office-text")
        if self.text is NOTHING:
            raise FileError(Message("office.not-writer", path=path))
        self.common_styles = [*child(styles, "office-styles")]
        self.automatic_styles = [*child(content, "office-automatic-styles")]
        self.meta = child(meta, "office-meta")

    def picture(self, image: Element) -> bytes | None:
        """None if it is kept outside the document, and empty if it is missing or damaged."""
        address = image.get("xlink-href")
        if not address:
            return from_base64(image.findtext("office-binary-data", ""))
        name = posixpath.normpath(address if address in self._names else unquote(address))
        if self._archive is None or ":" in name or name.startswith(("../", "/")):
            return None
        if name not in self._pictures:
            self._pictures[name] = self._archive.read(name) if name in self._names else b""
        return self._pictures[name]

    def _tree(self, name: str) -> Element:
        if self._archive is None or name not in self._names:
            return NOTHING
        return shortened(parse_xml(self._archive.read(name), self._path), _prefix_of)


def _is_flat(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
    except OSError:
        # The archive's reader says what is wrong.
        return False


def _prefix_of(namespace: str) -> str:
    name = namespace.partition(":xmlns:")[2].partition(":")[0] or namespace
    return _PREFIXES.get(name, "x" if "/" in name else name) + "-"
