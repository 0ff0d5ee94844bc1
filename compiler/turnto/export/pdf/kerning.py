"""WeasyPrint measures a justified line with its spaces kerned, but draws it without, so that words
run together. Word spacing in the CSS turns that kerning off for both, but makes Pango shape each
word by itself. A font that kerns no spaces costs nothing more to set.
"""

import io
from functools import cache
from typing import Any

_PAIR_POSITIONING = 2


@cache
def without_kerned_spaces(data: bytes) -> bytes:
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
    glyphs = font.getBestCmap()
    spaces = {glyphs.get(ord(each)) for each in " \N{NO-BREAK SPACE}"}
    for lookup in font["GPOS"].table.LookupList.Lookup:
        for pairs in lookup.SubTable if lookup.LookupType == _PAIR_POSITIONING else ():
            (_drop_pairs if pairs.Format == 1 else _drop_from_classes)(pairs, spaces)
    written = io.BytesIO()
    font.save(written, reorderTables=False)
    return written.getvalue()


def _drop_pairs(pairs: Any, spaces: set[str]) -> None:
    for first, its in zip(pairs.Coverage.glyphs, pairs.PairSet, strict=True):
        records = () if first in spaces else its.PairValueRecord
        its.PairValueRecord = [each for each in records if each.SecondGlyph not in spaces]


def _drop_from_classes(pairs: Any, spaces: set[str]) -> None:
    pairs.Coverage.glyphs = [each for each in pairs.Coverage.glyphs if each not in spaces]
    for space in spaces:
        pairs.ClassDef2.classDefs.pop(space, None)
