"""A whole story as a book: its settings, declarations and paragraphs."""

from collections import Counter
from functools import cache
from pathlib import Path

from turnto.importing.manuscript import Picture
from turnto.importing.output import Origin, Output, language_of
from turnto.importing.twine import nodes
from turnto.importing.twine.formatter import CodeFormatter
from turnto.importing.twine.history import (
    count_visits,
    forget_temporaries,
    resolve_back_links,
    resolve_visits,
)
from turnto.importing.twine.images import find_picture
from turnto.importing.twine.includes import Includer
from turnto.importing.twine.link_order import is_hard_to_check, ordered
from turnto.importing.twine.names import ParagraphNames
from turnto.importing.twine.nodes import Bodies, Node, contains, targets, walk
from turnto.importing.twine.roles import Role, is_silent, markup_of, role_of, running_order
from turnto.importing.twine.sentences import with_whole_sentences
from turnto.importing.twine.story import Passage, Story
from turnto.importing.twine.terms import ONCE
from turnto.importing.twine.translator import Translator
from turnto.importing.twine.variables import Variables, signed_stats, start_values
from turnto.importing.twine.writer import Writer
from turnto.messages import Message
from turnto.names import fold
from turnto.syntax.lines import quoted

_FLOOR = -1_000_000
"""A stat must have a least value, and a variable of Twine's has none."""


class StoryConverter:
    def __init__(self, story: Story, folder: Path) -> None:
        self._story, self._folder = story, folder
        story.trim_names()
        # Of two passages with one name the later is used, as in Twine's compilers.
        self._named = {each.name: each for each in story.passages}
        self._folded = {fold(name): name for name in self._named}
        self._markup = markup_of(story)
        self._roles = {each: self._role(each) for each in story.passages}
        self._read = {each.name: self._parsed(each) for each in self._all("story")}
        self._includer = Includer(self._read)
        prose = (node for body in self._read.values() for node in walk(body))
        words = (node.text for node in prose if isinstance(node, nodes.Text | nodes.Link))
        self._output = Output(language_of(words))
        self._format = CodeFormatter(self._output.language)

    def _role(self, passage: Passage) -> Role:
        role = role_of(passage, self._markup)
        if role == "story" and (self._named[passage.name] is not passage or not passage.name):
            return "aside"
        return "story" if passage.name == self._story.start != "" and role == "startup" else role

    def _all(self, role: Role) -> list[Passage]:
        return [each for each, own in self._roles.items() if own == role]

    def _parsed(self, passage: Passage) -> list[Node]:
        body = self._markup(passage, self._named).read()
        return nodes.silenced(body) if is_silent(passage, self._markup) else body

    def _joined(self, role: Role) -> list[Node]:
        return [
            node
            for each in sorted(self._all(role), key=running_order)
            for node in (*self._parsed(each), nodes.Break(each.heading))
        ]

    def convert(self, title: str) -> Output | None:
        if not self._read:
            return None
        start = next(key for key in (self._story.start, "Start", *self._read) if key in self._read)
        bodies, startup = self._bodies(start)
        startup = resolve_visits(startup, start, self._named)
        scripts = " ".join(each.text for each in self._all("aside"))
        everything = [node for body in (startup, *bodies.values()) for node in body]
        variables = Variables(everything, scripts, self._output.language)
        translators = {key: Translator(variables, self._markup.jumps_wait) for key in bodies}
        startup = translators[start].translated(startup)
        bodies = {key: translators[key].whole(body) for key, body in bodies.items()}
        signed = signed_stats([node for body in (startup, *bodies.values()) for node in body])
        starts, startup = start_values(startup)
        if any(start in targets(body) for body in bodies.values()):
            origin = self._named[start].heading
            startup = [nodes.If(origin, [nodes.Branch(origin, "", ONCE, startup)])]
        bodies[start] = [*startup, *bodies[start]]

        names = ParagraphNames(bodies)
        writer = Writer(self._output, names, cache(self._picture))
        self._settings(title, names[start], start)
        if self._ends_at_once(start, bodies):
            self._doubt(self._named[start].heading, "no-way-on", name=start)
        for codeword in variables.codewords:
            self._output.add(self._format.code("codeword", name=codeword))
        for stat in variables.stats:
            value = self._format.term(starts[stat]) if stat in starts else 0
            code = "signed-stat" if stat in signed else "stat"
            self._output.add(self._format.code(code, name=stat, value=value, least=_FLOOR))
        for key, body in bodies.items():
            self._paragraph(writer, key, names, ordered(body, translators[key].let_name))
        self._asides(writer)
        return self._output

    def _ends_at_once(self, start: str, bodies: Bodies) -> bool:
        """A story of one passage may do so, if it has something to say."""
        own = self._includer.expanded(self._read[start], (start,))
        kinds = nodes.Link, nodes.Goto, nodes.Image, nodes.Show
        has_content = nodes.words_of(own).strip() or contains(own, *kinds)
        return not has_content or (len(bodies) > 1 and not set(targets(bodies[start])) - {start})

    def _bodies(self, start: str) -> tuple[Bodies, list[Node]]:
        header, footer = self._joined("header"), self._joined("footer")
        startup = self._includer.expanded(self._joined("startup"), ())
        framing = [self._includer.expanded(each, ()) for each in (header, footer)]
        bodies = {}
        for key, read in self._read.items():
            body = self._includer.expanded(read, (key,))
            bodies[key] = [*framing[0], *body, nodes.Break(self._named[key].heading), *framing[1]]
        linked = {start, *(each for body in (startup, *bodies.values()) for each in targets(body))}
        # A passage that is only ever shown within others has all its words in them.
        shown = Includer(self._read)
        for key in (key for key in bodies if key in linked or key not in self._includer.included):
            shown.expanded(self._read[key], (key,))
        shown.expanded([*header, *footer, *self._joined("startup")], ())
        for key in shown.included - linked:
            del bodies[key]
        for key in linked & self._named.keys() - self._read.keys():
            if role_of(passage := self._named[key]) != "aside" or not passage.tags:
                bodies[key] = [*self._parsed(passage), nodes.Break(passage.heading)]
        bodies = {key: resolve_visits(body, key, self._named) for key, body in bodies.items()}
        forget_temporaries(bodies)
        count_visits(bodies)
        resolve_back_links(bodies)
        return bodies, startup

    def _picture(self, source: str) -> Picture | None:
        """SugarCube may name a passage that holds the picture."""
        holder = self._named.get(source)
        return find_picture(holder.text.strip() if holder else source, self._folder)

    def _setting(self, name: str) -> str:
        passage = self._named.get(name)
        body = walk(self._parsed(passage) if passage else ())
        return "".join(
            each.text if isinstance(each, nodes.Text | nodes.Link) else " " for each in body
        )

    def _settings(self, title: str, start_name: str, start: str) -> None:
        output, story = self._output, self._story
        written = self._named.get("StoryTitle")
        title = story.title.strip() or (written.text.strip() if written else "") or title
        output.code("title", title=quoted(title))
        if author := self._setting("StoryAuthor").strip():
            output.code("author", author=quoted(author))
        output.code("language")
        output.code("start", self._named[start].heading, name=start_name)
        data = self._named.get("StoryData")
        origin = data.heading if data else Origin(1)
        if story.has_damaged_data:
            self._doubt(origin, "data")
        if story.start and story.start != start:
            self._doubt(origin, "start", name=story.start, other=start)
        if story.others:
            self._doubt(origin, "others", name=title, names=", ".join(story.others))
        output.gap()

    def _doubt(self, origin: Origin, what: str, **values: object) -> None:
        message = Message(f"twine.doubt-{what}", **values)
        self._output.doubt("not-imported", origin, message, Message(f"twine.settle-{what}"))

    def _paragraph(self, writer: Writer, key: str, names: ParagraphNames, body: list[Node]) -> None:
        passage, name = self._named[key], names[key]
        self._output.gap()
        self._output.add(f"== {name}", passage.heading)
        if key != name.replace("_", " ") and key != name:
            writer.comment(key, passage.heading)
        if passage.tags:
            tags = self._format.phrase("tags", tags=" ".join(passage.tags))
            writer.comment(tags, passage.heading)
        if is_hard_to_check(body):
            self._output.add(self._format.code("allow", code="dead-end"))
        writer.paragraph(with_whole_sentences(body))
        for target in dict.fromkeys(targets(body)):
            if target not in self._named:
                writer.comment(self._format.phrase("dead-link", name=target), passage.heading)
                self._output.dead_links[names[target]] = self._dead_link(target)

    def _dead_link(self, target: str) -> tuple[Message, Message]:
        """In the story's own names, which the book's may differ from."""
        message = Message("twine.no-such-passage", name=target)
        if meant := self._folded.get(fold(target)):
            return message, Message("twine.passage-meant", name=meant)
        return message, Message("twine.mend-link")

    def _has_play(self, passage: Passage) -> bool:
        return contains(self._parsed(passage), nodes.Link, nodes.Goto, nodes.Set, nodes.Include)

    def _asides(self, writer: Writer) -> None:
        uses = Counter(each.name for each in self._story.passages)
        for passage in self._all("aside"):
            self._output.gap()
            self._output.counts["twine.count-passages"] += 1
            tags = f" [{' '.join(passage.tags)}]" if passage.tags else ""
            writer.comment(f"TWINE: :: {passage.name}{tags}", passage.heading)
            if uses[passage.name] > 1 and role_of(passage) == "story":
                self._doubt(passage.heading, "twice", name=passage.name)
            elif "script" in passage.tags and passage.text.strip():
                self._doubt(passage.heading, "script")
            elif not passage.tags and self._has_play(passage):
                self._doubt(passage.heading, "sidebar", name=passage.name)
            if not passage.text.lstrip().startswith("data:"):
                writer.comment(passage.text, passage.heading)
