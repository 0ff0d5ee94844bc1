from collections import Counter

import turnto
from benchmarks.manuscripts.convert import BOOKS
from benchmarks.manuscripts.facts import KINDS, facts_of
from benchmarks.manuscripts.keys import LABELS, key_of

STORY = """
! language ru
! use skill_stamina_luck
! stat gold
== 1
[[Волки ! бой "Волк", 6, 5, число = 2, вместе = [враг("Лиса", 4, 3)]]]
[[Испытайте удачу ! проверка_удачи]]: [[(? повезло) 2]].
[[(? не_повезло) минус 2 ! lose 2 ВЫНОСЛИВОСТЬ]].
[[(pay 3 gold) 2]] или [[(pay 1 gold) обед ! gain 1d6 STAMINA]].
== 2
! end
"""


def test_a_paragraph_gives_each_of_its_facts_once():
    book = turnto.load_text(STORY)
    expected = ["enemy 6 5", "enemy 6 5", "enemy 4 3", "test luck", "change STAMINA -2"]
    expected += ["money -3", "money -1", "change STAMINA +x"]
    assert Counter(facts_of(book, book.paragraphs["1"])) == Counter(expected)


def test_every_label_is_of_a_listed_book_and_of_a_kind_that_its_file_covers(tmp_path):
    stems = {name.rpartition(".")[0] for name in BOOKS}
    for path in LABELS.iterdir():
        assert path.stem in stems
        key = key_of(tmp_path / path.name)
        lines = path.read_text(encoding="utf-8").splitlines()[1:]
        written = [fact for line in lines for fact in line.partition(":")[2].split(";") if fact]
        assert {fact.split()[0] for fact in written} <= set(key) <= set(KINDS)
