"""Starts the server, on this computer alone."""

import os
import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import uvicorn

from turnto.errors import FileError, SetupError
from turnto.files.series import SERIES_FILE, refuse_part_of_series
from turnto.ide.app import book_id, built_files, make_app
from turnto.ide.app_state import AppState
from turnto.messages import Message
from turnto.names import fold

_LOOPBACK = "127.0.0.1"
# Above the ports that browsers refuse, and below those that the system hands out.
_PORTS = range(20_000, 30_000)


def serve(path: Path, port: int | None, announce: Callable[[str], None]) -> None:
    """Until it is interrupted. `announce` is given the address once that can be opened."""
    built_files()
    app_state = AppState(_home_of(path))
    with _listen(port, app_state.home) as listener:
        port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
        announce_once = cache(announce)

        async def on_running() -> None:
            # Any sooner, and a prompt Ctrl-C would come before the server can stop cleanly.
            announce_once(f"http://{_LOOPBACK}:{port}/?token={token}")

        config = uvicorn.Config(
            make_app(app_state, token, port),
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
            callback_notify=on_running,
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _home_of(path: Path) -> Path:
    if fold(path.name) == SERIES_FILE and path.is_file():
        return path.parent
    is_story = path.suffix.lower() == ".turn"
    if not path.is_dir() and not is_story and os.path.lexists(path):
        raise FileError(Message("ide-shell.not-a-book", path=path))
    refuse_part_of_series(path)
    if is_story and not path.exists():
        raise FileError(Message("files.missing", path=path))
    if not is_story:
        path.mkdir(exist_ok=True)
    return path.resolve()


def _listen(port: int | None, home: Path) -> socket.socket:
    """A book keeps its port if it can, since the browser keeps drafts by port."""
    usual = _PORTS[int(book_id(home), 16) % len(_PORTS)]
    cause = ""
    for each in [*range(usual, usual + 10), 0] if port is None else [port]:
        try:
            return socket.create_server((_LOOPBACK, each))
        except OSError as error:
            cause = os.strerror(error.errno or 0)
    raise SetupError(Message("ide-shell.no-port", port=port or usual, cause=cause))
