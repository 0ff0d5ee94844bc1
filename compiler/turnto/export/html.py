"""The web page: the player, its styles and the book in one file that fetches nothing."""

import base64
import hashlib
import json

from turnto.bundle.format import Bundle
from turnto.errors import SetupError
from turnto.messages import Message
from turnto.resources import catalogue, template_file, templates

_STYLES = ("base", "frame", "story", "rules", "prompt", "sheet")
_MAP_STYLES = ("map-drawing", "board", "board-layout")


def render_html(bundle: Bundle) -> str:
    script = _player_script() + 'turnto.require("page/main").start();\n'
    style = "\n".join(_read(f"player/styles/{name}.css") for name in _STYLES + _MAP_STYLES)
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    has_pages = any(chapter["pages"] for chapter in bundle["chapters"]) or bool(
        bundle.get("manual")
    )
    data = _embedded({"bundle": bundle, "phrases": _phrases(bundle["language"], script)})
    has_dice = '["dice",' in data
    return (
        templates()
        .get_template("player/page.html")
        .render(
            bundle=bundle,
            say=catalogue(bundle["language"], "player"),
            has_pages=has_pages,
            has_dice=has_dice,
            shortcuts=_shortcuts(bundle, has_pages, has_dice),
            policy=policy,
            style=style,
            script=script,
            data=data,
        )
    )


def _read(name: str) -> str:
    return template_file(name).read_text(encoding="utf-8")


def _player_script() -> str:
    try:
        return _read("player/player.js")
    except FileNotFoundError:
        raise SetupError(Message("player.not-built")) from None


def _hash(source: str) -> str:
    """How a content security policy names the one script or style that it allows."""
    digest = hashlib.sha256(source.encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"


def _embedded(data: object) -> str:
    """JSON with no `<`, so that nothing in it can end the script element that holds it."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _phrases(language: str, script: str) -> dict[str, str]:
    """The player's own phrases, and those errors that its script names."""
    errors = catalogue(language, "errors")
    return {
        **{f"player.{key}": text for key, text in catalogue(language, "player").items()},
        **{f"errors.{key}": text for key, text in errors.items() if f'"{key}"' in script},
    }


def _shortcuts(bundle: Bundle, has_pages: bool, has_dice: bool) -> list[tuple[str, str]]:
    """The keys that do something in this book, for the help line."""
    operations = (each["op"] for paragraph in bundle["paragraphs"] for each in paragraph["code"])
    keys = [
        ("1–9", "choose", True),
        ("N", "number", "secret" in operations),
        ("D", "dice", has_dice),
        ("U", "undo", True),
        ("C", "sheet", bool(bundle["variables"])),
        ("P", "pages", has_pages),
        ("S", "saves", True),
        ("R", "restart", True),
        ("T", "theme", True),
    ]
    return [(key, phrase) for key, phrase, useful in keys if useful]
