"""The window's one page, and the built files that it loads."""

import hashlib
import os
from pathlib import Path

from starlette.responses import HTMLResponse

from turnto.errors import SetupError
from turnto.ide.app_state import AppState
from turnto.ide.storage.history import History
from turnto.messages import Message
from turnto.resources import LANGUAGES, catalogue, template_file, templates


def built_files() -> Path:
    folder = Path(str(template_file("ide/static")))
    if not (folder / "main.js").is_file():
        raise SetupError(Message("ide-shell.not-built"))
    return folder


def book_id(home: Path) -> str:
    """The same for a book every time, to keep its drafts apart from another's in the browser.

    Lone stories in one folder each have their own, which a rename in the window keeps.
    """
    if not home.is_dir():
        home = home.parent / History(home.parent).first_name(home.name)
    return hashlib.sha256(os.fsencode(home)).hexdigest()[:16]


def window_page(app_state: AppState, token: str, port: int) -> HTMLResponse:
    policy = (
        f"default-src 'none'; script-src 'self'; connect-src 'self' ws://127.0.0.1:{port} "
        f"ws://localhost:{port}; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "font-src 'self' data:; frame-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    )
    start = {
        "bookId": book_id(app_state.home),
        "name": os.fsencode(app_state.home.name).decode(errors="replace"),
        "phrases": {language: _phrases(language) for language in LANGUAGES},
    }
    page = templates().get_template("ide/page.html").render(token=token, start=start)
    return HTMLResponse(page, headers={"content-security-policy": policy})


def _phrases(language: str) -> dict[str, str]:
    names = (each.name for each in template_file(f"wording/{language}").iterdir())
    return {
        f"{name.removeprefix('ide-')}.{key}": text
        for name in (each.removesuffix(".toml") for each in names if each.startswith("ide-"))
        for key, text in catalogue(language, name).items()
    }
