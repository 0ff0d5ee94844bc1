"""WeasyPrint, with our fonts, and with no way to any file outside the book or to any host."""

import contextlib
import io
import logging
import mimetypes
import os
import re
import threading
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from turnto.errors import FileError, SetupError
from turnto.export.pdf.assets import ASSET_SCHEME, Asset
from turnto.export.pdf.fonts import SCHEME, Fonts
from turnto.files.own_style import find_inside
from turnto.files.text import read_bytes, read_text
from turnto.messages import Message
from turnto.model.design import Design

# Only a web address lets CSS name a file by a relative path. This one never leaves `_fetch`.
_BOOK = "https://book.invalid/"
_WRITING = threading.Lock()


class Engine:
    def __init__(self, design: Design) -> None:
        self._weasyprint = weasyprint = _import_weasyprint()
        self.fonts = Fonts(design)
        self.assets: dict[str, Asset] = {}
        """What a page may name as `turnto-asset:NAME`."""
        self.refusals: list[Message] = []
        """Why each file that was asked for was not given."""
        folders = [design.folder, *(each.folder for each in design.css)]
        self._folders: dict[str, Path] = {str(at): each for at, each in enumerate(folders) if each}
        self.own_css = [f"{_BOOK}{at}/{quote(each.name)}" for at, each in enumerate(design.css, 1)]
        self._fetcher = weasyprint.urls.URLFetcher(allowed_protocols=["data"])
        self._fetch_data, self._fetcher.fetch = self._fetcher.fetch, self._fetch
        self._font_config = weasyprint.text.fonts.FontConfiguration()
        weasyprint.CSS(
            string=self.fonts.css, font_config=self._font_config, url_fetcher=self._fetcher
        )

    def lay_out(self, source: str, is_lean: bool = False) -> Any:
        """`is_lean` promises that it has no footnotes and no margin boxes."""
        base = f"{_BOOK}0/" if "0" in self._folders else None
        html = self._weasyprint.HTML(string=source, base_url=base, url_fetcher=self._fetcher)
        if is_lean:
            html._ua_stylesheets = lambda *_, **__: [_lean_defaults(self._weasyprint)]
        return _on_wide_stack(lambda: html.render(font_config=self._font_config))

    def close(self) -> None:
        """Removes the copies of the fonts, which WeasyPrint leaves to the cycle collector."""
        self._font_config.__del__()

    def write(self, document: Any, finisher: Callable[[Any, Any], None] | None = None) -> bytes:
        with _no_clock():
            pdf: bytes = document.write_pdf(finisher=finisher)
        return pdf

    def _fetch(self, url: str, headers: object = None) -> Any:
        if url.lower().startswith("data:"):
            return self._fetch_data(url, headers)
        if url.startswith(SCHEME):
            data, kind = self.fonts.read_for_setting(unquote(url.removeprefix(SCHEME))), "font/ttf"
        elif asset := self.assets.get(url.removeprefix(ASSET_SCHEME)):
            kind, data = asset
        else:
            try:
                data, kind = self._own_file(url)
            except FileError as error:
                self.refusals.append(error.message)
                raise
        return self._weasyprint.urls.URLFetcherResponse(url, data, {"Content-Type": kind})

    def _own_file(self, url: str) -> tuple[bytes, str]:
        place, _, name = unquote(urlsplit(url).path[1:]).partition("/")
        if not url.startswith(_BOOK) or place not in self._folders:
            raise FileError(Message("printing.file-outside", path=url.replace(_BOOK, "../")))
        path = find_inside(self._folders[place], name)
        if path.suffix.lower() == ".css" or url in self.own_css:
            return read_text(path).encode(), "text/css; charset=utf-8"
        return read_bytes(path), mimetypes.guess_type(path)[0] or "application/octet-stream"


def _on_wide_stack(work: Callable[[], Any]) -> Any:
    """Python keeps its frames in small chunks, and asks the system for one whenever a call crosses
    an edge, which layout does 100,000 times. A huge frame leaves room for all that are above it.
    """
    return work()


_on_wide_stack.__code__ = _on_wide_stack.__code__.replace(co_stacksize=2**16)


@cache
def _lean_defaults(weasyprint: ModuleType) -> Any:
    """WeasyPrint's own CSS, less what `is_lean` does without.

    It makes six styles for the markers and notes of every element, and eighteen for the margins
    of every page.
    """
    css = files("weasyprint.css").joinpath("html5_ua.css").read_text("utf-8")
    css = re.sub(r"(?m)^(?=::)", "li", css)
    css = re.sub(r"(?ms)^@page \{.*?^\}|^@counter-style .*?\}$", "", css)
    return weasyprint.CSS(string=css)


class _Listener(logging.Handler):
    def __init__(self, hear: Callable[[logging.LogRecord], None]) -> None:
        super().__init__()
        self._hear, self._thread = hear, threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            self._hear(record)


@contextlib.contextmanager
def listening(pages: Callable[[int], None] | None, complaints: list[str]) -> Iterator[None]:
    """WeasyPrint's log is the only place where it tells of its progress and of faulty CSS."""

    def hear(record: logging.LogRecord) -> None:
        arguments = record.args if isinstance(record.args, tuple) else ()
        if record.levelno >= logging.WARNING:
            # `Engine.refusals` has better words for these.
            if not str(record.msg).startswith(("Failed to load", "Relative URI")):
                complaints.append(record.getMessage()[:200])
        elif pages and str(record.msg).endswith("Page %d") and isinstance(arguments[0], int):
            pages(arguments[0])

    logger, steps = logging.getLogger("weasyprint"), logging.getLogger("weasyprint.progress")
    listener, level = _Listener(hear), steps.level
    logger.addHandler(listener)
    steps.setLevel(logging.INFO if pages else level)
    try:
        yield
    finally:
        logger.removeHandler(listener)
        steps.setLevel(level)


@contextlib.contextmanager
def _no_clock() -> Iterator[None]:
    """fontTools stamps each font that it saves with the time, unless this variable gives one."""
    name = "SOURCE_DATE_EPOCH"
    with _WRITING:
        before = os.environ.get(name)
        os.environ[name] = "0"
        try:
            yield
        finally:
            del os.environ[name]
            os.environ.update({} if before is None else {name: before})


def _import_weasyprint() -> ModuleType:
    # Without its libraries it prints a banner of its own before it raises.
    try:
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            import weasyprint
    except (OSError, ImportError) as error:
        cause = str(error).split(":")[0]
        raise SetupError(Message("commands.no-pdf-libraries", cause=cause)) from None
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    module: ModuleType = weasyprint
    return module
