"""A book's printed text as plain HTML and as Typst, on the page and in the type of its PDF."""

import html
import json
from importlib.resources import files

from turnto.model.design import LEADING, Design
from turnto.model.numbering.shuffle import number_paragraphs
from turnto.paper.assembly import make_document
from turnto.paper.typography import typeset

FONTS = files("fontpkg_pt_serif") / "files"
_DESIGN = Design()
_MARGINS = _DESIGN.margins
_CSS = f"""
@font-face {{ font-family: Text; src: url("{(FONTS / "PT_Serif-Web-Regular.ttf").as_uri()}") }}
@font-face {{
  font-family: Text; font-weight: bold; src: url("{(FONTS / "PT_Serif-Web-Bold.ttf").as_uri()}")
}}
@page {{
  size: {_DESIGN.width}mm {_DESIGN.height}mm;
  margin: {_MARGINS.top}mm {_MARGINS.outside}mm {_MARGINS.bottom}mm {_MARGINS.inside}mm;
}}
body {{ margin: 0; font: {_DESIGN.type_size}pt/{LEADING} Text }}
h3 {{ margin: 1em 0 0.3em; text-align: center }}
p {{ margin: 0; text-align: justify; hyphens: auto; hyphenate-limit-chars: 6 3 3 }}
a {{ color: inherit; font-weight: bold; text-decoration: none }}
"""
_TYPST_STYLE = f"""
#set page(width: {_DESIGN.width}mm, height: {_DESIGN.height}mm, margin: (
  top: {_MARGINS.top}mm, bottom: {_MARGINS.bottom}mm,
  inside: {_MARGINS.inside}mm, outside: {_MARGINS.outside}mm,
))
#set text(font: "PT Serif", size: {_DESIGN.type_size}pt, lang: "en", hyphenate: true)
#set text(top-edge: 0.8em, bottom-edge: -0.2em)
#set par(justify: true, leading: {LEADING - 1:.2f}em, spacing: {LEADING - 1:.2f}em)
#show heading: set align(center)
#show link: strong
"""


def numbered_texts(book):
    """By number, the runs of each block of a paragraph."""
    document = typeset(make_document(book, number_paragraphs(book)))
    return {each.number: [block.text for block in each.blocks] for each in document.sections}


def as_html(texts):
    def written(run):
        words = html.escape(run.text)
        return f'<a href="#p{run.number}">{words}</a>' if run.number else words

    lines = ['<!DOCTYPE html><html lang="en"><meta charset="utf-8">', f"<style>{_CSS}</style>"]
    for number, blocks in texts.items():
        lines.append(f'<h3 id="p{number}">{number}</h3>')
        lines += (f"<p>{''.join(map(written, runs))}</p>" for runs in blocks)
    return "\n".join(lines)


def as_typst(texts):
    def written(run):
        words = json.dumps(run.text, ensure_ascii=False)
        return f"#link(<p{run.number}>, {words});" if run.number else f"#{words};"

    lines = [_TYPST_STYLE]
    for number, blocks in texts.items():
        lines.append(f"=== {number} <p{number}>")
        lines += ("".join(map(written, runs)) for runs in blocks)
    return "\n\n".join(lines)
