"""Seeker's books. The prose is real, but enemies, tests and links are buttons, worded here."""

import re
from typing import NamedTuple
from xml.etree import ElementTree

from benchmarks.manuscripts.typescript import Typescript, tidy

LINKS = {"dash": "{} — {}", "brackets": "{} ({})", "words": "{} — переходите к параграфу {}"}
ENEMIES = {
    "line": "{name}. {skill_word} {skill}, {stamina_word} {stamina}",
    "brackets": "{name} ({skill_word} — {skill}, {stamina_word} — {stamina})",
    "two": "{name}\n{skill_word}: {skill}   {stamina_word}: {stamina}",
    "three": "{name}\n{skill_word} {skill}\n{stamina_word} {stamina}",
}
_TESTS = ("Luck", "Skill", "Mastery")
_STATS = {"Skill": "SKILL", "Mastery": "SKILL", "Luck": "LUCK"}
_STATS |= {"Endurance": "STAMINA", "Strength": "STAMINA"}
_DICE = {"SimpleDice": "Бросьте кубик.", "SimpleDoubleDice": "Бросьте два кубика."}
_SAYS_TEST = re.compile(r"(провер|испыта)\w+ (\w+ ){0,2}(удач|ловк|мастер)", re.IGNORECASE)
_SAYS_ROLL = re.compile(r"(бро[сш]|ки[нд])\w+ (\w+ ){0,2}(кубик|кост)", re.IGNORECASE)
_LUCKY = {"Повезло": "Если вы удачливы", "Не повезло": "Если нет"}


class Style(NamedTuple):
    """`enemy` is one of ENEMIES or "table". Paragraphs after `last` are Seeker's additions."""

    skill: str
    stamina: str
    enemy: str
    link: str
    last: int


def read(path, style):
    root = ElementTree.parse(path).getroot()
    book = Typescript([root.findtext(".//Title")])
    start = root.find(".//Start").get("Goto")
    for element in root.iter("Paragraph"):
        number = element.get("No")
        if number == "0" or number == start != "1":
            book.front += _Paragraph(element, style, links=False).blocks
        elif int(number) <= style.last:
            book.paragraphs[number] = _Paragraph(element, style).blocks
            book.key[number] = list(_facts(element))
    return book


def _facts(paragraph):
    for enemy in paragraph.iter("Enemy"):
        yield "enemy {} {}".format(*_scores(enemy))
    for action in paragraph.findall("Actions/*"):
        if action.tag in _TESTS:
            yield "test luck" if action.tag == "Luck" else "test skill"
    for change in paragraph.findall("Modifications/*"):
        if change.tag in _STATS and re.fullmatch(r"-?\d+", change.get("Value", "")):
            yield f"change {_STATS[change.tag]} {int(change.get('Value')):+}"


def _scores(enemy):
    get = enemy.get
    return get("Mastery") or get("Skill"), get("Endurance") or get("Strength")


class _Paragraph:
    def __init__(self, element, style, links=True):
        self.style, self.links, self.blocks = style, links, []
        self.prose = " ".join(element.itertext())
        self._add(element)

    def _add(self, element):
        tag = element.tag
        if tag == "Text":
            self.blocks += filter(None, map(tidy, (element.text or "").split("\\n")))
        elif tag in ("Enemy", "Ally") and all(_scores(element)):
            self._enemy(element.get("Name"), *_scores(element))
        elif tag == "Option" and self.links and element.get("Goto", "").isdigit():
            self._link(element.get("Text", ""), element.get("Goto"))
        elif tag.startswith("Get") and (name := element.findtext("Head")):
            price = element.findtext("Price")
            self.blocks.append(tidy(name).capitalize() + (f" (цена: {price})" if price else ""))
        elif tag in _TESTS and not element.attrib and not _SAYS_TEST.search(self.prose):
            self.blocks.append(f"ПРОВЕРЬТЕ {self._tested(tag)}.")
        elif tag in _DICE and not _SAYS_ROLL.search(self.prose):
            self.blocks.append(_DICE[tag])
        if tag != "Modifications":
            for child in element:
                self._add(child)

    def _tested(self, tag):
        if tag == "Luck":
            return "СВОЮ УДАЧУ"
        return "СВОЁ МАСТЕРСТВО" if self.style.skill.upper() == "МАСТЕРСТВО" else "СВОЮ ЛОВКОСТЬ"

    def _enemy(self, name, skill, stamina):
        style = self.style
        if style.enemy in ENEMIES:
            words = {"skill_word": style.skill, "stamina_word": style.stamina}
            line = ENEMIES[style.enemy].format(name=name, skill=skill, stamina=stamina, **words)
            self.blocks.append(line)
            return
        if not (self.blocks and isinstance(self.blocks[-1], list)):
            self.blocks.append([["", style.skill, style.stamina]])
        self.blocks[-1].append([name, skill, stamina])

    def _link(self, words, target):
        link = LINKS[self.style.link]
        last = self.blocks[-1] if self.blocks else None
        if words:
            self.blocks.append(link.format(_LUCKY.get(words, words).rstrip("."), target) + ".")
        elif isinstance(last, str) and re.search(r"[а-яё][.:]$", last):
            self.blocks[-1] = link.format(last[:-1], target) + "."
        else:
            fought = last and re.search(r"\d\)?$", last if isinstance(last, str) else last[-1][-1])
            self.blocks.append(link.format("Если вы победили" if fought else "Далее", target) + ".")
