"""A book as its author would have typed it, and what its markup says of each paragraph."""

import json
import re
from dataclasses import dataclass, field

import docx


@dataclass
class Typescript:
    """A block is a line of text, or a table as a list of rows."""

    front: list = field(default_factory=list)
    paragraphs: dict[str, list] = field(default_factory=dict)
    key: dict[str, list[str]] = field(default_factory=dict)

    def blocks(self):
        yield from self.front
        for number, blocks in self.paragraphs.items():
            yield from (number, *blocks)

    def save(self, path):
        (self._save_docx if path.suffix == ".docx" else self._save_text)(path)
        if self.key:
            path.with_suffix(".key.json").write_text(json.dumps(self.key), encoding="utf-8")

    def _save_text(self, path):
        texts = [
            block if isinstance(block, str) else "\n".join("\t".join(row) for row in block)
            for block in self.blocks()
        ]
        path.write_text("\n\n".join(texts) + "\n", encoding="utf-8")

    def _save_docx(self, path):
        document = docx.Document()
        for block in self.blocks():
            if isinstance(block, str):
                for line in block.split("\n"):
                    document.add_paragraph().add_run(line).bold = block in self.paragraphs
                continue
            table = document.add_table(len(block), max(map(len, block)))
            for row, texts in zip(table.rows, block, strict=True):
                for cell, text in zip(row.cells, texts, strict=False):
                    cell.text = text
        document.save(path)


def tidy(text):
    return re.sub(r" ([.,;:)])(?!\.)", r"\1", re.sub(r"\s+", " ", text)).strip()
