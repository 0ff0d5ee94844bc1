"""Which lines are headings and which are page numbers.

No line can be judged alone. Each candidate gets a score from what stands around it, and the
headings are the rising chain of numbers with the best total. That is done twice: the first chain
shows how this author writes a heading, and what it leaves over shows where the pages fall.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import pairwise
from math import inf, log2

from turnto.importing.manuscript import Block
from turnto.importing.structure.candidates import After, Before, Candidate, find_candidates
from turnto.importing.structure.cues import AMOUNTS, AWAITED, cues
from turnto.importing.structure.pagination import Pagination

_BEFORE: dict[Before, float] = {
    "nothing": 1,
    "link": 1.5,
    "stop": 0.5,
    "number": 0,
    "label": 0,
    "score": -2,
    "open": -2.5,
    "dangling": -5,
}
_AFTER: dict[After, float] = {"capital": 0, "number": -1.5, "small": -3, "nothing": -3}
_Chain = tuple[float, int, Candidate | None]
"""Its total, and the block and the candidate that it ends on."""
_LONGEST_LIST = 30
_USUAL = 0.8
"""The share of the headings that makes a look the author's own."""
_FEWEST_TO_LEARN_FROM = 4
_FEWEST_GAPLESS = 12
"""With so many headings to a gap, a book skips no number on purpose."""
_GAP_IN_A_FULL_BOOK = 4
_FULL_PAGE = 3000
"""In letters, where a text's own pages are not known."""
_UNEVEN_PAGE = 1.3


@dataclass
class NumberedLines:
    headings: list[Candidate]
    """In the order written."""
    pages: list[Candidate]
    out_of_order: set[Candidate]
    """Of the headings. One that repeats a number is left for `check` to tell."""
    doubtful_pages: set[Candidate]


def find_numbered_lines(blocks: list[Block], linked: set[int], anchored: set[str]) -> NumberedLines:
    """`linked` are the numbers that seem to be linked to, and `anchored` the bookmarks that are."""
    candidates = find_candidates(blocks)
    listed = _list_items(candidates, linked, blocks)
    scores = {
        each: _score(each, blocks[each.index], linked, anchored) - listed.get(each, 0)
        for each in candidates
        if each.number
    }
    chain = _best_chain(scores)
    rivals = Counter(each.number for each in candidates)
    pagination = Pagination(_without(candidates, chain))
    for each in pagination.expected(candidates):
        if each in scores and (rivals[each.number] > 1 or each.number not in linked):
            scores[each] -= 2
    penalty = _style_penalties(list(scores), chain, blocks)
    weighed = {each: score - penalty[each] for each, score in scores.items()}
    gaps = sum(b.number != a.number + 1 for a, b in pairwise(chain))
    gap_weight = _GAP_IN_A_FULL_BOOK if gaps * _FEWEST_GAPLESS < len(chain) else 1
    chain = _best_chain(weighed, gap_weight)
    chain = _after_front_matter(chain, weighed, gap_weight, pagination)
    chain = _with_text(chain, candidates, linked)

    pagination = Pagination(spare := _without(candidates, chain))
    surely_pages = {*pagination.run, *pagination.expected(spare)}
    usual = [each for each in spare if each in scores and not penalty[each] and each not in listed]
    strays = _out_of_order(usual, chain, surely_pages, scores, linked, blocks)
    taken = {each.index for each in (*chain, *strays)}
    rest = {each.index: each for each in _without(spare, strays)}
    pages = [each for each in rest.values() if _is_page(each, surely_pages, rest, taken, blocks)]
    pages = [each for each in pages if each in surely_pages or pagination.is_plausible(each)]
    surely_pages |= (missing := pagination.missing(list(rest.values())))
    pages = sorted({*pages, *missing}, key=lambda each: each.index)
    if not pagination.is_trusted:
        # With no pages to speak of, a number under a paragraph may be its link.
        numbers = {each.number for each in chain}
        pages = [each for each in pages if not _may_be_link(each, numbers, surely_pages, linked)]
    doubtful = {
        each
        for each in pages
        if each not in surely_pages
        and not each.is_at_form_feed
        and each.before in ("link", "stop")
        and (each.after == "capital" or each.before == "stop")
    }
    headings = sorted([*chain, *strays], key=lambda each: each.index)
    uses = Counter(each.number for each in headings)
    misplaced = {each for each in strays if uses[each.number] == 1}
    return NumberedLines(headings, pages, misplaced, doubtful)


def _without(candidates: list[Candidate], others: list[Candidate]) -> list[Candidate]:
    left_out = set(others)
    return [each for each in candidates if each not in left_out]


def _may_be_link(
    candidate: Candidate, numbers: set[int], pages: set[Candidate], linked: set[int]
) -> bool:
    is_page = candidate.is_at_form_feed or (candidate in pages and candidate.number in linked)
    is_last = candidate.before == "stop" and candidate.after == "number"
    return is_last and candidate.number in numbers and not is_page


def _after_front_matter(
    chain: list[Candidate],
    scores: dict[Candidate, float],
    gap_weight: float,
    pagination: Pagination,
) -> list[Candidate]:
    """Where the numbers begin again more than a page on, the first of them were pages'."""
    if not chain or not chain[0].may_be_page:
        return chain
    first, middle = chain[0], chain[len(chain) // 2]
    page_end = first.position + (pagination.page_length * _UNEVEN_PAGE or _FULL_PAGE)
    second_page = next((each.index for each in pagination.run if each.number == 2), inf)
    rivals = [
        each
        for each, score in scores.items()
        if each.number == first.number and each.position > page_end
        if score > 0 or (each.form == first.form and each.index > second_page)
        if each.index < middle.index and each.before != "score" and each.after != "small"
    ]
    if not rivals:
        return chain
    start = max(reversed(rivals), key=scores.__getitem__)
    after = {each: score for each, score in scores.items() if each.index > start.index}
    later = _best_chain({start: max(scores[start], 1)} | after, gap_weight)
    return later if {c.number for c in later} >= {c.number for c in chain} else chain


def _score(candidate: Candidate, block: Block, linked: set[int], anchored: set[str]) -> float:
    is_inline = candidate.rest is not None
    score = 3 + _BEFORE[candidate.before] + _AFTER[candidate.after]
    score += 1.5 if candidate.number in linked or candidate.number == 1 else -1.2
    score += 4 * bool(block.heading) + 2 * candidate.is_signed
    score += 0.3 * block.centred + 0.5 * block.runs[0].strong + 0.2 * block.after_gap
    score += 2 * (not anchored.isdisjoint(block.anchors))
    score -= 3 * candidate.is_in_table + 2 * (block.row is not None)
    score -= 1.2 * (candidate.is_at_form_feed and candidate.may_be_page)
    score -= 0.5 * is_inline + 2 * (candidate.form in ("N…", "page N"))
    return score


def _list_items(
    candidates: list[Candidate], linked: set[int], blocks: list[Block]
) -> dict[Candidate, float]:
    """Short runs of 1, 2, 3, as in the rules at the front, with what counts against each."""
    runs: list[list[Candidate]] = []
    open_runs: dict[str, list[Candidate]] = {}
    for each in (each for each in candidates if not each.may_be_page and not each.is_signed):
        run = open_runs.pop(each.form, [])
        if each.number == 1:
            runs.append(run := [])
        if each.number == len(run) + 1:
            run.append(each)
            open_runs[each.form] = run
    numbers = Counter(each.number for each in candidates)
    found: dict[Candidate, float] = {}
    for run in runs:
        if 1 < len(run) <= _LONGEST_LIST and 2 * sum(c.before == "link" for c in run) < len(run):
            is_unlinked = bool(linked) and linked.isdisjoint(each.number for each in run[1:])
            # A book's first paragraph leads somewhere, and the first step of a rule does not.
            text = " ".join(each.text for each in blocks[run[0].index : run[1].index])
            is_step = not any(
                each.start > 3 and each.strength not in AMOUNTS for each in cues(text)
            )
            is_step &= any(numbers[c.number] > 1 for c in run) or candidates[-1].form != run[0].form
            found |= {
                c: 7 if is_unlinked or is_step else 1.5 * (numbers[c.number] > 1) for c in run
            }
    return {each: against for each, against in found.items() if against}


def _best_chain(scores: dict[Candidate, float], gap_weight: float = 1) -> list[Candidate]:
    """A Fenwick tree gives the best chain that ends on any lower number."""
    ranks = {number: rank for rank, number in enumerate(sorted({c.number for c in scores}), 1)}
    nothing: _Chain = (0, -1, None)
    tree: list[_Chain] = [(-inf, -1, None)] * (len(ranks) + 1)
    ending_on: dict[int, _Chain] = {}
    earlier: dict[Candidate, Candidate | None] = {}
    for each, score in scores.items():
        options, rank = [ending_on.get(each.number - 1, nothing)], ranks[each.number] - 1
        while rank:
            options.append(tree[rank])
            rank &= rank - 1
        total, _, earlier[each] = max(
            (total - gap_weight * _gap_cost(last, each), index, last)
            for total, index, last in [*options, nothing]
        )
        # Of two that do equally well, the later wins: rules and contents come first.
        entry = (total + score, each.index, each)
        ending_on[each.number] = max(ending_on.get(each.number, entry), entry)
        rank = ranks[each.number]
        while rank < len(tree):
            tree[rank] = max(tree[rank], entry)
            rank += rank & -rank
    chain, last = [], max(nothing, *tree)[2]
    while last:
        chain.append(last)
        last = earlier[last]
    return chain[::-1]


def _gap_cost(last: Candidate | None, following: Candidate) -> float:
    gap = following.number - (last.number if last else 0)
    return 0 if gap == 1 else min(0.4 + 0.3 * log2(gap), 2)


def _style_of(candidate: Candidate, blocks: list[Block]) -> tuple[Hashable, ...]:
    block = blocks[candidate.index]
    return (
        candidate.form,
        candidate.rest is None,
        bool(block.heading),
        block.centred,
        block.runs[0].strong,
        block.after_gap or block.after_form_feed or not candidate.index,
        block.row is None,
    )


def _style_penalties(
    candidates: list[Candidate], chain: list[Candidate], blocks: list[Block]
) -> dict[Candidate, float]:
    """How far each is from the look that most headings have."""
    columns = zip(*(_style_of(each, blocks) for each in chain), strict=True)
    usual = {
        place: look
        for place, column in enumerate(columns if len(chain) >= _FEWEST_TO_LEARN_FROM else ())
        for look, count in Counter(column).most_common(1)
        if count >= _USUAL * len(chain)
    }
    return {
        each: 1.3 * sum(looks[place] != look for place, look in usual.items())
        for each in candidates
        if (looks := _style_of(each, blocks))
    }


def _with_text(
    chain: list[Candidate], candidates: list[Candidate], linked: set[int]
) -> list[Candidate]:
    """A number with nothing under it is a page's, unless a link awaits that paragraph."""
    empty = {a for a, b in pairwise(chain) if a.rest is None and b.index == a.index + 1}
    empty |= {each for each in candidates[-1:] if each.after == "nothing"}
    return [
        each for each in chain if each not in empty or each.number in linked or not each.may_be_page
    ]


def _out_of_order(
    usual: list[Candidate],
    chain: list[Candidate],
    pages: set[Candidate],
    scores: dict[Candidate, float],
    linked: set[int],
    blocks: list[Block],
) -> list[Candidate]:
    """Headings that are out of order, or repeat a number."""
    taken = {each.number for each in chain}
    looks = {_style_of(each, blocks) for each in chain}
    indexes = [each.index for each in chain]
    found = []
    for each in usual:
        is_sound = each.before in ("link", "stop", "nothing") and each.after == "capital"
        if not is_sound or scores[each] <= 0 or _style_of(each, blocks) not in looks:
            continue
        place = bisect_left(indexes, each.index)
        is_awaited = each.number not in taken and (each.number in linked or each.number == 1)
        is_marked = each.is_signed or bool(blocks[each.index].heading)
        is_repeat = any(
            each.number == other.number for other in chain[max(place - 1, 0) : place + 1]
        )
        if each.may_be_page:
            is_slip = is_repeat and not each.is_at_form_feed and not pages
        else:
            is_item = each.rest is not None and each.number <= _LONGEST_LIST
            is_slip = is_repeat or (each.before == "link" and not is_item)
        if is_awaited or (place and (is_marked or is_slip)):
            found.append(each)
            taken.add(each.number)
    return found


def _is_page(
    candidate: Candidate,
    surely: set[Candidate],
    spare: dict[int, Candidate],
    headings: set[int],
    blocks: list[Block],
) -> bool:
    index, block = candidate.index, blocks[candidate.index]
    if not candidate.may_be_page or block.row is not None or block.heading:
        return False
    is_expected = candidate in surely or candidate.is_at_form_feed
    following = spare.get(index + 1)
    if candidate.before == "dangling":
        # Either the link's own number, or a page's between the link and its number.
        if following and following.may_be_page:
            return candidate in surely and following not in surely
        text = blocks[index + 1].text if index + 1 < len(blocks) else ""
        is_awaited = index + 1 not in headings and AWAITED.match(text)
        if candidate in surely and candidate.is_at_form_feed:
            return True
        return bool(is_awaited) or (candidate.after == "small" and is_expected)
    is_in_column = any(
        index + step in spare and spare[index + step].form == "N" for step in (-1, 1)
    )
    is_in_column &= candidate.before != "link"
    return candidate in surely or not (
        candidate.is_in_table or is_in_column or candidate.form == "[N]"
    )
