"""The printed document as a PDF, through Jinja2 and WeasyPrint."""

import contextlib
import io
import logging
from importlib.resources import files
from types import ModuleType
from typing import Any

from turnto.errors import SetupError
from turnto.export.bundling import data_uri
from turnto.export.document import Document
from turnto.export.line_breaks import clusters
from turnto.messages import Message
from turnto.resources import templates

_FONT_SCHEME = "turnto-font:"
_FACES = [
    ("PT_Serif-Web-Regular.ttf", "normal", "normal"),
    ("PT_Serif-Web-Italic.ttf", "normal", "italic"),
    ("PT_Serif-Web-Bold.ttf", "bold", "normal"),
    ("PT_Serif-Web-BoldItalic.ttf", "bold", "italic"),
]


def render_print_html(document: Document) -> str:
    faces = [(_FONT_SCHEME + name, weight, style) for name, weight, style in _FACES]
    template = templates().get_template("print/book.html")
    return template.render(book=document, faces=faces, data_uri=data_uri, clusters=clusters)


def render_pdf(document: Document) -> bytes:
    return html_to_pdf(render_print_html(document))


def html_to_pdf(source: str) -> bytes:
    """Any page of HTML, with the bundled fonts at hand and nothing else to fetch."""
    weasyprint = _import_weasyprint()
    from weasyprint.text.fonts import FontConfiguration

    html = weasyprint.HTML(string=source, url_fetcher=_fetcher(weasyprint))
    pdf: bytes = html.write_pdf(font_config=FontConfiguration())
    return pdf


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


def _fetcher(weasyprint: ModuleType) -> Any:
    """Serves our fonts and embedded pictures. An SVG that names a file or a host gets nothing."""
    fetcher = weasyprint.urls.URLFetcher(allowed_protocols=["data"])
    fetch_data = fetcher.fetch
    fonts = {_FONT_SCHEME + name: name for name, _, _ in _FACES}

    def fetch(url: str, headers: object = None) -> Any:
        if url not in fonts:
            return fetch_data(url, headers)
        data = files("fontpkg_pt_serif").joinpath(f"files/{fonts[url]}").read_bytes()
        return weasyprint.urls.URLFetcherResponse(url, data, {"Content-Type": "font/ttf"})

    fetcher.fetch = fetch
    return fetcher
