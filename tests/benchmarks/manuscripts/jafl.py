"""Java Fabled Lands' books. What the program draws as widgets is worded as the printed books do."""

import re

from benchmarks.fabled_lands.nodes import Node, parse
from benchmarks.fabled_lands.source import read_books
from benchmarks.fabled_lands.wording import words_of
from benchmarks.manuscripts.typescript import Typescript, tidy

_BREAK = "¶"
_LINES = {"p", "h1", "h2", "h3", "h4", "choices", "outcomes", "market", "table"}
_SILENT = {"effect", "adjust", "desc", "field", "itemcache", "moneycache", "include", "exclude"}


def read(folder):
    books = read_books(folder.parent)
    source = books[folder.name.removeprefix("book")]
    titles = {number: book.title for number, book in books.items() if book is not source}
    rules = parse((folder.parent / "Rules.xml").read_bytes())
    book = Typescript([source.title, *_blocks(rules, titles)[1:]])
    for number, section in source.sections.items():
        if number.isdigit():
            book.paragraphs[number] = _blocks(section, titles)
            book.key[number] = [fact for node in section.find() for fact in _facts(node)]
    return book


def _blocks(section, titles):
    blocks = []
    for line in filter(None, map(tidy, _text(section, titles, "").split(_BREAK))):
        cells = [_capital(cell.strip()) for cell in line.split("¦")]
        if len(cells) == 1:
            blocks.append(re.sub(r"\.\.$(?<!\.\.\.)", ".", cells[0]))
        elif blocks and isinstance(blocks[-1], list):
            blocks[-1].append(cells)
        else:
            blocks.append([cells])
    return blocks


def _capital(words):
    return words[:1].upper() + words[1:]


def _text(node, titles, before):
    """`before` is the text so far, which says whether supplied words begin a sentence."""
    if node.tag in _SILENT or (node.hidden and not node.text.strip()):
        return ""
    if node.tag == "group":  # one button, which shows only its text
        return "".join(each.text for each in node.find("text"))
    words = ""
    for child in node.children:
        words += _text(child, titles, before + words) if isinstance(child, Node) else child
    if node.tag == "fight":
        scores = map(node.peek, ("name", "combat", "defence", "stamina"))
        return _BREAK + "{}, COMBAT {}, Defence {}, Stamina {}".format(*scores) + _BREAK
    if cells := _row(node, words.strip(), titles):
        return _BREAK + "¦".join(cells) + _BREAK
    if node.tag in _LINES:
        return _BREAK + words + _BREAK
    if words.strip():
        return words
    supplied = _link(node, titles) if node.tag == "goto" else _supplied(node)
    return _capital(supplied) if re.search(r"[.!?]’?\s*$", before) else supplied


def _supplied(node):
    return re.sub(r"[*\\]", "", words_of(node))


def _link(node, titles):
    if not node.peek("section"):
        return ""
    title = titles.get(node.peek("book"))
    return f"turn to {node.peek('section')}" + (f" in {title}" if title else "")


def _row(node, words, titles):
    link = _link(node, titles)
    if node.tag == "choice":
        return [words.replace("{box}", "☐"), link]
    if node.tag == "outcome":
        scores = re.sub(r"^(\d+)\+$", r"\1 or more", node.peek("range", "")).replace(",", ", ")
        return list(filter(None, [scores and f"Score {scores}", words, link]))
    if node.tag in ("success", "failure") and link:
        rolls = [each for each in node.within("section").find("difficulty") if node in each.later]
        ability = rolls[-1].peek("ability").upper().replace("|", " or ") if rolls else ""
        result = "Successful" if node.tag == "success" else "Failed"
        return [words or f"{result} {ability} roll", link]
    if node.tag == "tr":
        return [cell.text for cell in node.elements] or [words]
    if node.tag == "header":
        return [node.peek("type", "Item"), "To buy", "To sell"]
    if node.parent and node.parent.tag == "market":
        prices = [node.peek(side) for side in ("buy", "sell")]
        name = node.peek("ship") or node.peek("cargo") or _supplied(node)
        return [name, *(f"{price} Shards" if price else "–" for price in prices)]
    return None


def _facts(node):
    peek = node.peek
    if node.hidden or peek("cache"):
        return
    if node.tag == "fight":
        yield "enemy {} {} {}".format(*map(peek, ("combat", "defence", "stamina")))
    elif node.tag == "difficulty":
        yield f"test {peek('level')}"
    elif node.tag == "rankcheck":
        yield "test rank"
    elif node.tag == "random" and node.within("section").find("outcome"):
        yield "roll"
    elif node.tag == "rest" and not peek("shards"):
        yield f"change STAMINA +{_amount(peek('stamina', ''))}"
    elif node.tag in ("lose", "gain", "tick"):
        sign = "-" if node.tag == "lose" else "+"
        if peek("stamina"):
            yield f"change STAMINA {sign}{_amount(peek('stamina'))}"
        if peek("ability", "").isalpha():
            yield f"change {peek('ability').upper()} {sign}{_amount(peek('amount', '1'))}"
        if peek("shards"):
            yield f"money {sign}{_amount(peek('shards'))}"
        if peek("codeword", "").isalpha() and not node.within("group"):
            yield f"codeword {sign}{peek('codeword').lower()}"
    elif money := re.fullmatch(r"(\d+) Shards", peek("name", "")):
        yield f"money +{money[1]}"
    elif node.tag == "choice" and peek("shards") and peek("pay", "t").lower().startswith("t"):
        yield f"money -{_amount(peek('shards'))}"


def _amount(text):
    return text if text.isdigit() else "x"
