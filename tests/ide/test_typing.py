"""The problems that are found between two readings of the book."""

from ide.window import eventually

STORY = "== start\nRain.\n-> moor\n"


def test_they_are_those_of_the_overview(serve):
    served = serve(STORY)
    assert served.call("problems") is None
    served.call("overview")
    drafts = {"story.turn": STORY.replace("Rain.", "🔔 Turn to 9.\n\nMore.")}
    sooner = served.call("problems", drafts=drafts)
    assert [each["place"]["line"] for each in sooner] == [1, 4]
    assert served.call("problems", drafts=drafts, language="ru") is None
    assert sooner == served.call("overview", drafts=drafts)["problems"]


def test_they_wait_for_the_overview_once_another_program_has_changed_the_folder(serve):
    served = serve(STORY)
    served.call("overview")

    def is_noticed():
        (served.folder / "wilds.turn").write_text("== moor\n! end\n")
        return any(served.call("problems") is None for _ in range(30))

    eventually(is_noticed)
    assert served.call("overview")["problems"] == served.call("problems") == []
