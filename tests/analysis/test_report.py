import re
from html.parser import HTMLParser

import pytest

import turnto
from analysis.test_playtest import CAVES, TRAPS
from books import load
from turnto.analysis.figures import Figures
from turnto.analysis.odds.result import Odds, RollOdds
from turnto.analysis.playtest.result import OUTCOMES
from turnto.analysis.playtest.run import playtest_book
from turnto.analysis.report import charts
from turnto.analysis.report.page import Codeword, find_codewords, render_report
from turnto.cli.console import Console
from turnto.cli.report import save_report

HOSTILE = "<script>&</svg><img src=x>"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.ids, self.links, self.text = set(), [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.ids += [value for name, value in attributes if name == "id"]
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += "" if self.lasttag == "style" else data


def report(source, **sections):
    book = load(source)
    return render_report(book, playtest_book(book, runs=400), **sections)


def endings(**counts):
    return dict.fromkeys(OUTCOMES, 0) | counts


def test_it_stands_alone_and_every_link_has_its_place():
    page = Page(html := report(CAVES))
    assert len(set(page.ids)) == len(page.ids)
    assert {"#p0", "#p2"} <= set(page.links) <= {"data:,", *(f"#{each}" for each in page.ids)}
    assert not re.search(r"<script|url\(|@import|https?:", html)
    assert html == report(CAVES)


def test_an_authors_words_are_never_markup():
    source = (
        f'! title "{HOSTILE}"\n! stat x "{HOSTILE}" = 1d6\n== a "{HOSTILE}"\n* {HOSTILE} -> b\n'
    )
    source += f"= {HOSTILE}\n== b\n! end victory"
    odds = Odds([RollOdds(HOSTILE, "", 1, HOSTILE, outcomes={HOSTILE: 1})], 1, 1, None, 0)
    page = Page(
        report(source, proof=turnto.prove(load(source)), odds=odds, command=lambda _: HOSTILE)
    )
    assert not page.tags & {"script", "img"}
    assert page.text.count(HOSTILE) >= 9


def test_it_is_in_the_books_language():
    page = Page(report("! название «Я»\n! язык ru\n! параметр СИЛА = 3\n== начало\n! конец победа"))
    assert "Начальные значения не бросаются" in page.text
    assert not re.search("[a-z]{3}", page.text)


def test_it_says_what_the_stat_charts_show():
    assert "share of readers who won" in report(CAVES)
    assert "Nobody won" in report(CAVES.replace("end victory", "end"))


def test_faults_come_with_their_route():
    text = Page(report(TRAPS, command=lambda play: f"replay {play.choose}")).text
    for words in ("divided by zero", "“Divide”", "replay ['2']", "“cell” is closed"):
        assert words in text


def test_proof_and_odds_get_the_default_playtest(tmp_path):
    troll = RollOdds("troll", "", 1, "SKILL > 4", outcomes={"pass": 2 / 6, "fail": 4 / 6})
    odds = Odds([troll, RollOdds("pit", "", 1, "")], 1.0, None, None, 0)
    book, file, console = load(CAVES), tmp_path / "r.html", Console(as_json=False)
    console.chosen_language = "en"
    save_report(console, book, tmp_path, file, proof=turnto.prove(book), odds=odds)
    text = Page(file.read_text(encoding="utf-8")).text
    for words in (
        "10,000",
        "can be won",
        "unreachable-in-play",
        "“Left”",
        "pass 33.3%",
        "too many",
    ):
        assert words in text


@pytest.mark.parametrize("source", ["== a\n-> nowhere", ""])
def test_a_book_with_errors_gets_its_findings_and_a_plain_map(source):
    book = load(source)
    page = Page(render_report(book, None, proof=turnto.prove(book)))
    assert {"proof", "map"} <= set(page.ids) and "length" not in page.ids


def test_where_codewords_are_gained_lost_and_tested():
    book = load("""
        ! codeword Anchor, Bell
        == a
        ! gain Anchor
        ! gain anchor
        * (if not has Bell) On -> b
        == b
        ! if has Anchor
            ! lose Anchor
            ! gain Bell
        ! end
    """)
    assert find_codewords(book) == [
        Codeword("Anchor", gained=["a"], lost=["b"], tested=["b"]),
        Codeword("Bell", gained=["b"], tested=["a"]),
    ]


def test_wilsons_interval():
    assert charts.interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert charts.interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize("longest", [0, 1, 60, 61, 1000, 10**7])
def test_bins_lose_no_run(longest):
    values = {
        length: endings(victory=1, death=2) for length in range(0, longest + 1, longest // 99 + 1)
    }
    histogram, rates = charts.histogram(values), charts.rate_chart(values, "victory").rates
    assert sum(each.runs for each in histogram.bins) == 3 * len(values)
    assert histogram.ticks[-1] >= max(each.runs for each in histogram.bins)
    assert sum(each.bin.runs for each in rates) == 3 * len(values)
    assert len(histogram.bins) <= 61 and len(rates) <= 16


def test_a_rare_thing_is_not_rounded_away():
    shares = [Figures("en").share(part, 10**4) for part in (0, 1, 2050, 9999, 10**4)]
    assert shares == ["0%", "<0.1%", "20.5%", ">99.9%", "100%"]
    assert Figures("ru").share(1, 8) == "12,5%"


def test_the_map_works_in_a_browser(tmp_path, browser):
    (file := tmp_path / "r.html").write_text(report(CAVES), encoding="utf-8")
    with browser.new_context(offline=True, viewport={"width": 390, "height": 760}) as context:
        page = context.new_page()
        page.goto(file.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 390

        def fill(name):
            return page.locator(f".node:has-text('{name}') rect").evaluate(
                "shape => getComputedStyle(shape).fill"
            )

        assert fill("gate") != fill("belfry")
        page.get_by_text("Deaths", exact=True).click()
        assert fill("gate") == fill("belfry") != fill("pit")
        page.locator("#codewords").get_by_role("link", name="troll").click()
        page.mouse.move(0, 0)
        assert page.locator(".card:visible").inner_text().startswith("troll")
        page.hover("#p0")
        assert "400 · 100%" in page.locator(".card:visible").first.inner_text()
