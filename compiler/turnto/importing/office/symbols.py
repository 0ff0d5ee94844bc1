"""What the characters of the Symbol and Wingdings fonts look like."""

from string import ascii_letters

_PRIVATE = 0xF000
"""Word keeps such a font's characters at this distance from their codes."""
_SYMBOL = {
    **{code: chr(code) for code in b" !#%&()+,./0123456789:;<=>?[]_{|}"},
    **dict(
        zip(
            ascii_letters.encode(),
            "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ",
            strict=True,
        )
    ),
    **dict(enumerate("′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—", 0xA2)),
    **dict(enumerate("⇔⇐⇑⇒⇓◊", 0xDB)),
    0x2A: "*",
    0x2D: "–",
    0x7E: "~",
    0xD7: "·",
}
_WINGDINGS = {
    **dict(enumerate("☜☞☝☟", 0x45)),
    **dict(enumerate("☺😐☹💣☠", 0x4A)),
    **dict(enumerate("●❍■□□❑❒⬧⧫◆❖", 0x6C)),
    **dict(enumerate("←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⇔", 0xDF)),
    **dict(enumerate("✗✓☒☑", 0xFB)),
    0x20: " ",
    0x9F: "•",
    0xA7: "▪",
    0xA8: "□",
    0xAB: "★",
    0xD8: "➢",
}
_FONTS = {"symbol": _SYMBOL, "wingdings": _WINGDINGS}
UNKNOWN = "□"


def symbol(code: int, font: str) -> str | None:
    font = font.strip("'").lower()
    if font in _FONTS or code >> 8 == _PRIVATE >> 8:
        return _FONTS.get(font, {}).get(code & 0xFF)
    return chr(code) if 0x20 <= code < 0xD800 else None


def deciphered(text: str, font: str) -> str:
    """Text that was typed in such a font. What is not known here is left as it is."""
    known = _FONTS.get(font.strip("'").lower())
    if known is None:
        return text
    return "".join(known.get(ord(each) & ~_PRIVATE, each) for each in text)
