"""Project Aon's books. Every word is the published one; only the enemy's line is laid out here."""

import html
import re
from xml.etree import ElementTree

from benchmarks.manuscripts.typescript import Typescript, tidy

_CHARACTERS = {"apos": "’", "emdash": "—", "endash": "–", "ellips": "…", "lellips": "…"}
_CHARACTERS |= {"lsquot": "‘", "rsquot": "’", "ldquot": "“", "rdquot": "”", "blankline": "____"}
_CHARACTERS |= {"thinspace": "", "ampersand": "&amp;", "lte": "≤", "gte": "≥", "": ""}
_LINES = {"p", "choice", "deadend", "title", "li", "dt", "dd", "line", "signpost", "puzzle"}
_LEFT_OUT = {"illustration", "footnotes", "footref", "link", "otherwise"}
_SCORES = {"combatskill": "COMBAT SKILL", "closecombatskill": "CLOSE COMBAT SKILL"}


def read(path):
    xml = path.read_text(encoding="latin-1")
    xml = re.sub(r"&[a-z]+(\.[a-z]+)+;", "", xml[xml.index("<gamebook") :])
    root = ElementTree.fromstring(re.sub(r"<ch\.(\w*) ?/>", _character, xml))
    book = Typescript([root.findtext("meta/title")])
    for section in root.findall("section[@id='title']/data/section"):
        if section.find(".//section[@id='sect1']") is not None:
            break
        if section.get("id") not in ("dedicate", "acknwldg"):
            book.front += _blocks(section)
    for section in root.findall(".//section[@class='numbered']"):
        if number := re.fullmatch(r"sect(\d+)", section.get("id")):
            book.paragraphs[number[1]] = _blocks(section.find("data"))
            book.key[number[1]] = [_enemy(combat) for combat in section.iter("combat")]
    return book


def _character(tag):
    return _CHARACTERS.get(tag[1], html.unescape(f"&{tag[1]};"))


def _blocks(element):
    if element.tag in _LEFT_OUT:
        return []
    if element.tag == "table":
        return [[[tidy(_words(cell)) for cell in row] for row in element.iter("tr")]]
    if element.tag == "combat":
        scores = [
            f"{_SCORES.get(score.get('class'), score.get('class').upper())} {_words(score)}"
            for score in element.iter("enemy-attribute")
        ]
        return [f"{tidy(_words(element.find('enemy')))}: {'   '.join(scores)}"]
    if element.tag in _LINES and not any(child.tag in (*_LINES, "ul", "ol") for child in element):
        return [line] if (line := tidy(_words(element))) else []
    return [block for child in element for block in _blocks(child)]


def _words(element):
    if element.tag in _LEFT_OUT:
        return ""
    words = (element.text or "") + "".join(_words(each) + (each.tail or "") for each in element)
    return f"‘{words}’" if element.tag == "quote" else words


def _enemy(combat):
    scores = [re.match(r"\d*", _words(score))[0] for score in combat.iter("enemy-attribute")]
    return " ".join(["enemy", *scores])
