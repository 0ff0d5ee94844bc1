"""The problems that are found between two readings of the book."""

from ide.window import eventually

STORY = "== start\nRain.\n-> moor\n"


def test_they_are_those_of_the_overview(serve):
    served = serve(STORY)
    assert served.call("problems")["problems"] is None
    served.call("overview")
    served.call("problems", version="1", splices={"story.turn": [0, 0, STORY.split("\n")]})
    typed = {"story.turn": [1, 2, ["🔔 Turn to 9.", "", "More."]]}
    assert not served.call("problems", base="0", version="2", splices=typed)["isKnown"]
    assert served.post("problems", splices={"story.turn": [0, 0, [7]]}).status_code == 400
    sooner = served.call("problems", base="1", version="2", splices=typed)["problems"]
    drafts = {"story.turn": STORY.replace("Rain.", "🔔 Turn to 9.\n\nMore.")}
    assert [each["place"]["line"] for each in sooner] == [1, 4]
    assert served.call("problems", language="ru")["problems"] is None
    assert sooner == served.call("overview", drafts=drafts)["problems"]


def test_they_wait_for_the_overview_once_another_program_has_changed_the_folder(serve):
    served = serve(STORY)
    served.call("overview")

    def is_noticed():
        (served.folder / "wilds.turn").write_text("== moor\n! end\n")
        return any(served.call("problems")["problems"] is None for _ in range(30))

    eventually(is_noticed)
    assert served.call("overview")["problems"] == served.call("problems")["problems"] == []
