"""The Print pane: a paragraph as it will print, and the frame that shows it."""

from starlette.responses import HTMLResponse, Response

from turnto.editor.preview import preview_at
from turnto.errors import FileError
from turnto.export.pdf.browser_preview import Asset
from turnto.ide.query import Query, Route
from turnto.messages import Message
from turnto.syntax import ast

# The author's own templates are shown in it, so it runs no script and fetches only from here.
_FRAME_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)
_MOST_ASSETS = 64

_assets: dict[str, Asset] = {}
"""The fonts and pictures of the latest previews, by the hash of each; the oldest first."""


def _preview(query: Query) -> object:
    preview = preview_at(query.snapshot, query.path(), query.number("line"), query.theme())
    if preview is None:
        return None
    part, page, design = preview.part, preview.page, preview.design
    _keep(page.assets)
    return {
        "name": part.name.full if isinstance(part, ast.Paragraph) else None,
        "lines": [preview.lines.start, preview.lines.stop - 1],
        "source": page.source,
        "styles": page.styles,
        "hyphens": page.hyphens,
        "leadsTo": preview.excerpt.leads_to,
        "theme": design.theme,
        "typeSize": design.type_size,
        "columnWidth": design.column_width,
        "textWidth": design.text_width,
        "isWhole": preview.excerpt.is_whole,
        "errors": [
            {"place": query.place(place), "text": each.summary} for place, each in preview.errors
        ],
        "templateFault": preview.template_fault
        and Message("ide-print.template-fault", cause=preview.template_fault).render(
            query.language
        ),
    }


def _keep(assets: dict[str, Asset]) -> None:
    others = [name for name in _assets if name not in assets]
    for name in others[:-_MOST_ASSETS]:
        del _assets[name]
    _assets.update(assets)


def _asset(query: Query) -> Response:
    if (asset := _assets.get(query.text("name"))) is None:
        raise FileError(Message("ide-print.no-asset"))
    headers = {
        "content-security-policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'",
        "cache-control": "private, max-age=86400, immutable",
    }
    return Response(asset.data, 200, headers, asset.media_type)


def _frame(_: Query) -> Response:
    page = '<!doctype html><html><head><meta charset="utf-8"></head><body></body></html>'
    return HTMLResponse(page, headers={"content-security-policy": _FRAME_POLICY})


ROUTES: dict[str, Route] = {"print-preview": _preview}
PAGES: dict[str, Route] = {"print-frame": _frame, "print-asset": _asset}
