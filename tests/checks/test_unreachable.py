"""One missing link is one thing for a person to read, however much hangs on it."""

import json

import turnto
from books import load
from turnto.cli.main import run
from turnto.diagnostics import without_consequences

# `tail` comes before its root, and two roots lead to `shared`.
ISLANDS = """\
== start
! end
== tail
-> shared
== root
-> tail
== other
-> shared
== shared
! end
== ring
* Round -> back
== back
* Round -> ring
"""


def test_each_root_says_how_many_hang_on_it():
    found = turnto.check(load(ISLANDS))
    assert {each.paragraph: each.root for each in found} == {
        **{"root": None, "tail": "root", "shared": "root"},
        **{"other": None, "ring": None, "back": "ring"},
    }
    root, other, ring = without_consequences(found)
    assert root.summary.endswith("2 (tail, shared).")
    assert other.summary == "No way leads from the start to “other”."
    assert ring.summary.endswith("1 (back).")


def test_what_hangs_on_a_silenced_root_is_still_listed():
    found = turnto.check(load(ISLANDS.replace("== ring", "== ring\n! allow unreachable-paragraph")))
    assert [each.paragraph for each in without_consequences(found)] == ["root", "other", "back"]


def test_the_terminal_lists_the_roots_and_json_lists_them_all(tmp_path, capsys):
    story = tmp_path / "story.turn"
    story.write_text(ISLANDS)
    run(["check", str(story)])
    printed = capsys.readouterr().out
    assert printed.count("[unreachable-paragraph]") == 3
    assert "Warnings: 3." in printed
    run(["check", str(story), "--format", "json"])
    listed = json.loads(capsys.readouterr().out)["diagnostics"]
    assert [each.get("root") for each in listed] == ["root", None, None, "root", None, "ring"]
