"""The web application: the window's page and files, its questions and its events."""

import asyncio
import hashlib
import json
import logging
import os
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, WebSocketRoute
from starlette.routing import Route as HttpRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocket, WebSocketDisconnect

from turnto.errors import SetupError, TurntoError
from turnto.files.guard import OutsideError
from turnto.files.history import History
from turnto.ide.app_state import AppState
from turnto.ide.guard import Guard
from turnto.ide.query import Query, Route, as_json
from turnto.ide.routes import (
    book,
    documents,
    importing,
    jobs,
    language,
    map,
    merging,
    play,
    preview,
    review,
    search,
    settings,
)
from turnto.ide.storage.watcher import watch
from turnto.messages import Message
from turnto.resources import LANGUAGES, catalogue, template_file, templates

_PANES = (
    book,
    documents,
    importing,
    merging,
    jobs,
    language,
    map,
    play,
    preview,
    review,
    search,
    settings,
)


def make_app(app_state: AppState, token: str, port: int) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        stop = asyncio.Event()
        watcher = asyncio.create_task(watch(app_state, stop))
        try:
            yield
        finally:
            stop.set()
            app_state.jobs.cancel()
            await watcher

    routes: list[BaseRoute] = [
        HttpRoute("/", _endpoint(app_state, lambda _: _window_page(app_state, token, port))),
        WebSocketRoute("/events", partial(_tell_events, app_state)),
        Mount("/static", StaticFiles(directory=built_files())),
    ]
    for pane in _PANES:
        for name, route in pane.ROUTES.items():
            routes.append(HttpRoute(f"/api/{name}", _endpoint(app_state, route), methods=["POST"]))
        for name, route in getattr(pane, "PAGES", {}).items():
            routes.append(HttpRoute(f"/{name}", _endpoint(app_state, route)))
    return Guard(Starlette(routes=routes, lifespan=lifespan), token, port)


def _endpoint(app_state: AppState, route: Route) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        fields: object = {**request.query_params, **request.path_params}
        if request.method == "POST":
            try:
                fields = await request.json()
            except (ValueError, RecursionError, ClientDisconnect):
                fields = None
        if not isinstance(fields, Mapping):
            return _json({"error": Message("ide-shell.not-json").render("en")}, 400)
        return await run_in_threadpool(_answer, Query(app_state, fields), route)

    return endpoint


def _answer(query: Query, route: Route) -> Response:
    try:
        answer = query.answer(route)
        return answer if isinstance(answer, Response) else _json(answer)
    except TurntoError as error:
        message, status = error.message, 403 if isinstance(error, OutsideError) else 400
    except OSError as error:
        message = Message("commands.system-error", path=error.filename or "", cause=error.strerror)
        status = 400
    except Exception as error:
        logging.getLogger("turnto").debug("A route failed", exc_info=True)
        cause = traceback.format_exception_only(error)[-1].strip()
        message, status = Message("commands.our-fault", cause=cause), 500
    return _json({"error": query.tell(message), "code": message.key}, status)


def _json(data: object, status: int = 200) -> Response:
    return Response(as_json(data), status, media_type="application/json")


async def _tell_events(app_state: AppState, socket: WebSocket) -> None:
    with app_state.events.listening() as queue:

        async def forward() -> None:
            with suppress(WebSocketDisconnect, RuntimeError):
                while True:
                    await socket.send_text(json.dumps(await queue.get()))

        await socket.accept()
        forwarding = asyncio.create_task(forward())
        try:
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            forwarding.cancel()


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


def _window_page(app_state: AppState, token: str, port: int) -> HTMLResponse:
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
