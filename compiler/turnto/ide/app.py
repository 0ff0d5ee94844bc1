"""The web application: the window's files, its questions and its events."""

import asyncio
import json
import logging
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, WebSocketRoute
from starlette.routing import Route as HttpRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocket, WebSocketDisconnect

from turnto.errors import TurntoError
from turnto.files.guard import OutsideError
from turnto.ide.app_state import AppState
from turnto.ide.guard import Guard
from turnto.ide.page import built_files, window_page
from turnto.ide.query import Query, Route, as_json
from turnto.ide.routes import (
    book,
    documents,
    importing,
    jobs,
    language,
    map,
    names,
    play,
    preview,
    search,
    settings,
)
from turnto.ide.storage.watcher import watch
from turnto.messages import Message

_PANES = (
    *(book, documents, importing, jobs, language, map),
    *(names, play, preview, search, settings),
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
            app_state.close()
            await watcher

    async def tell_events(socket: WebSocket) -> None:
        await _tell_events(app_state, socket)

    routes: list[BaseRoute] = [
        HttpRoute("/", _endpoint(app_state, lambda _: window_page(app_state, token, port))),
        WebSocketRoute("/events", tell_events),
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
    text = query.app_state.folder.tell(message, query.language)
    return _json({"error": text, "code": message.key}, status)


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
