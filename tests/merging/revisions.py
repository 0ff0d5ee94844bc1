"""A manuscript that is imported, and then revised outside the book."""

from textwrap import dedent

import turnto
from merging.editing import changed

TALE = """\
The Salt Marsh

1
You stand at the edge of the marsh. The reeds hiss in the wind.
If you take the causeway, turn to 2. If you wade, turn to 3.

2
The causeway is slick with weed, and you fall. Lose 2 STAMINA points.
You limp on towards a hut. Turn to 4.

3
The mud closes over your head. Your adventure ends here.

4
An old eel-catcher waves you in from the rain.
If you stay the night, turn to 5. If you press on, turn to 3.

5
At dawn he rows you across to the town.
"""


class Revised:
    def __init__(self, folder, text=TALE, rules=("skill_stamina_luck",), name="tale.txt"):
        self.folder, self.book, self.manuscript = folder, folder / "book", dedent(text)
        self.original, self.story = folder / name, self.book / "story.turn"
        self.original.write_text(self.manuscript, encoding="utf-8")
        turnto.import_book(self.original, out=self.book, rules=list(rules))
        self.imported = self.text

    @property
    def text(self):
        return self.story.read_text(encoding="utf-8")

    def rewrite(self, *pairs):
        """The source, as the author."""
        self.story.write_text(changed(self.text, *pairs), encoding="utf-8")

    def merge(self, *pairs, **options):
        """A further revision of the manuscript, with those changes."""
        self.manuscript = changed(self.manuscript, *pairs)
        file = self.folder / f"revised{self.original.suffix}"
        file.write_text(self.manuscript, encoding="utf-8")
        return turnto.merge(self.book, file, **options)

    def settled(self, *pairs, **options):
        """The story, after a merge that leaves no matter, no error and nothing for a second."""
        assert self.merge(*pairs, **options).matters == []
        assert [each for each in turnto.check(self.book) if each.severity == "error"] == []
        again = self.merge()
        assert (again.files, again.matters) == ([], [])
        return self.text
