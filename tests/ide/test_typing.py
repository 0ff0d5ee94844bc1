"""Questions that bring only the lines which have changed."""

from ide.window import eventually

STORY = "== start\nRain.\n-> moor\n"


def test_they_are_those_of_the_overview(serve):
    served = serve(STORY)
    served.call("problems", version="1", splices={"story.turn": [0, 0, STORY.split("\n")]})
    typed = {"story.turn": [1, 2, ["🔔 Turn to 9.", "", "More."]]}
    assert not served.call("problems", base="0", version="2", splices=typed)["isKnown"]
    assert served.post("problems", splices={"story.turn": [0, 0, [7]]}).status_code == 400
    sooner = served.call("problems", base="1", version="2", splices=typed)["problems"]
    drafts = {"story.turn": STORY.replace("Rain.", "🔔 Turn to 9.\n\nMore.")}
    assert [each["place"]["line"] for each in sooner] == [1, 4]
    assert sooner == served.call("overview", drafts=drafts)["problems"]


def test_any_question_may_build_on_any_recent_version(serve):
    served = serve(STORY)
    served.call("problems", version="1", splices={"story.turn": [0, 0, STORY.split("\n")]})
    for name in ("moor", "fen"):
        typed = {"story.turn": [3, 3, [f"== {name}", "! end"]]}
        found = served.call("overview", base="1", version=name, splices=typed)["paragraphs"]
        assert [each["name"] for each in found] == ["start", name]
    assert served.call("overview", base="0", version="3", splices={})["isKnown"] is False


def test_they_follow_what_another_program_does_to_the_folder(serve):
    served = serve(STORY)
    assert [each["code"] for each in served.call("problems")["problems"]] == ["unknown-paragraph"]

    def is_noticed():
        (served.folder / "wilds.turn").write_text("== moor\n! end\n")
        return any(served.call("problems")["problems"] == [] for _ in range(30))

    eventually(is_noticed)
