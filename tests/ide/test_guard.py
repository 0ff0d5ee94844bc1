"""Nobody else gets in, and nothing gets out of the book's folder."""

import signal
import socket
import subprocess
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import turnto.ide.app
from books import TURNTO
from ide.window import PATIENCE, Served
from scripts import built_ide
from turnto.cli.main import run
from turnto.ide.app import _PANES

STORY = "== 1\nA private draft.\n! end victory\n"
ROUTES = [name for pane in _PANES for name in pane.ROUTES]
PAGES = [name for pane in _PANES for name in getattr(pane, "PAGES", ())]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("books") / "book"
    folder.mkdir()
    (folder / "story.turn").write_text(STORY)
    (folder.parent / "diary.turn").write_text("! not for the window\n")
    (folder / "door").symlink_to(folder.parent)
    running = Served(folder)
    yield running
    running.stop()


def test_it_listens_on_loopback_alone(served):
    assert urlsplit(served.address).hostname == "127.0.0.1"
    # A server on every address would hold this one too.
    socket.create_server(("127.0.0.2", served.port)).close()


@pytest.mark.parametrize("token", ["", "wrong", "é".encode()])
def test_nothing_is_served_without_the_token(served, token):
    asked = [("POST", f"/api/{name}") for name in ROUTES]
    asked += [("GET", f"/{name}") for name in ("", "static/main.js", "nowhere", *PAGES)]
    for method, path in asked:
        response = served.request(method, path, {"x-turnto-token": token})
        assert (path, response.status_code) == (path, 403)
        assert served.token not in response.text


@pytest.mark.parametrize(
    "header",
    [
        {"host": "books.example"},
        {"host": "127.0.0.1:1"},
        {"origin": "http://books.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
    ],
)
def test_another_host_or_origin_is_refused_even_with_the_token(served, header):
    assert served.request("POST", "/api/overview", header, json={}).status_code == 403
    assert served.request("GET", "/", header).status_code == 403


def test_its_own_origin_is_let_in_and_the_token_stays_home(served):
    response = served.request("GET", "/", {"origin": served.origin})
    assert response.status_code == 200
    assert response.headers["referrer-policy"] == "no-referrer"
    assert "set-cookie" not in response.headers


def test_the_socket_is_guarded_alike(served):
    def open_socket(token, origin, host="127.0.0.1"):
        line = socket.create_connection(("127.0.0.1", served.port))
        address = f"ws://{host}:{served.port}/events?token={token}"
        with line, connect(address, sock=line, origin=origin, open_timeout=PATIENCE):
            pass

    open_socket(served.token, served.origin)
    for wrong in (
        ("wrong", served.origin),
        (served.token, "http://books.example"),
        (served.token, f"http://books.example:{served.port}", "books.example"),
    ):
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(*wrong)


@pytest.mark.parametrize(
    "path", ["../diary.turn", "door/diary.turn", "a/../../diary.turn", "..\\diary.turn", "a\0b"]
)
def test_no_route_leaves_the_folder(served, path):
    outside = served.folder.parent
    for each in (path, str(outside / "diary.turn")):
        assert served.post("read", path=each).status_code == 403
        assert served.post("overview", drafts={each: ""}).status_code == 403
        for route in ROUTES:
            fields = {"path": each, "to": each, "text": "x", "line": 0, "column": 0}
            response = served.post(route, **fields)
            assert response.status_code < 500, route
            assert "not for the window" not in response.text
    assert sorted(each.name for each in outside.iterdir()) == ["book", "diary.turn"]
    assert (outside / "diary.turn").read_text() == "! not for the window\n"


def test_a_story_that_is_a_link_out_is_named_and_not_read(serve, tmp_path):
    (tmp_path / "diary.turn").write_text("== 2\nNot for the window.\n")
    served = serve(STORY)
    (served.folder / "more.turn").symlink_to(tmp_path / "diary.turn")
    response = served.post("overview")
    assert response.status_code == 403
    assert response.json()["error"].startswith("more.turn is a link that leads out")


@pytest.mark.parametrize("body", [b"", b"[]", b"{", b"\xff", b'{"drafts": 3}', b"[" * 100_000])
def test_a_bad_request_gets_a_reason(served, body):
    response = served.request("POST", "/api/overview", content=body)
    assert response.status_code == 400
    assert "The request" in response.json()["error"]


@pytest.mark.parametrize("inherited", [signal.SIG_DFL, signal.SIG_IGN], ids=["heard", "ignored"])
def test_a_book_keeps_its_port_but_not_its_token_and_ctrl_c_stops_it(tmp_path, inherited):
    """Ctrl-C comes the moment that the address does. A shell's background jobs inherit SIG_IGN."""
    built_ide()
    addresses = []
    for _ in range(2):
        with subprocess.Popen(
            [*TURNTO, "ide", tmp_path / "new book", "--no-browser"],
            bufsize=0,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, inherited),
        ) as process:
            try:
                addresses.append(urlsplit(process.stdout.readline().decode()))
                process.send_signal(signal.SIGINT)
                output, said = process.communicate(timeout=PATIENCE)
            finally:
                process.kill()
        assert (process.returncode, output) == (0, b"")
        assert said.count(b"\n") == 1, "Only the line that says how to stop it."
    first, second = addresses
    assert first.port == second.port
    assert first.query != second.query
    assert (tmp_path / "new book").is_dir()


def test_a_port_in_use_is_named(served, capsys):
    assert run(["ide", str(served.folder), "--no-browser", "--port", str(served.port)]) == 2
    assert f"Port {served.port} cannot be used" in capsys.readouterr().err


def test_without_the_built_window_it_says_what_to_do(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(turnto.ide.app, "template_file", lambda name: tmp_path / name)
    assert run(["ide", str(tmp_path), "--no-browser"]) == 2
    assert "Install Node.js" in capsys.readouterr().err
