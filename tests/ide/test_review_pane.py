"""Going through what is not enforced, in the window and by keyboard."""

from playwright.sync_api import expect

from ide.window import eventually

STORY = """\
! use skill_stamina_luck
! review

== 1
A wasp stings you. Lose 2 Stamina points. Turn to [[2]].

== 2
Thorns tear at you. Lose 1 Stamina point. Turn to [[3]].

== 3
// CHECK: 4 might be a link here, but was read as an ordinary number.
The smoke is thick. Lose 3 Stamina points each round. Then on to 4.
! end as ""

== 4
A stone hits you. Lose 4 Stamina points.
! end victory
"""


class Pane:
    def __init__(self, opened):
        self.page, self.served = opened.page, opened.served
        expect(opened.editor).to_be_visible()
        self.page.keyboard.press("Control+Shift+E")
        self.root = self.page.locator("#pane-review")
        self.marked = self.root.locator(".review-text mark").last
        self.answers = self.root.get_by_role("listbox")

    def press(self, *keys):
        for key in keys:
            expect(self.answers).to_have_attribute("aria-busy", "false")
            self.page.keyboard.press(key)

    def saved(self, words):
        eventually(lambda: words in self.served.read())


def test_answers_are_given_skipped_and_undone_by_keyboard(window):
    pane = Pane(window(STORY))
    expect(pane.marked).to_have_text("Lose 2 Stamina points")
    expect(pane.root.get_by_role("option", selected=True).last).to_contain_text("Lose 2 Stamina")
    expect(pane.root).to_contain_text("16% enforced: 1 of 6")
    pane.press("Enter")
    pane.saved("[[Lose 2 Stamina points ! lose 2 STAMINA]].")
    expect(pane.root).to_contain_text("33% enforced: 2 of 6")
    pane.press("ArrowRight", "ArrowDown", "Enter")
    pane.saved(
        "== 3\nThe smoke is thick. Lose 3 Stamina points each round. Then on to [[4]].\n\n=="
    )
    expect(pane.root).to_contain_text("more than once")
    pane.press("KeyD")
    pane.saved("== 3\n// Not a mechanic: “Lose 3 Stamina points”\nThe smoke")
    pane.press("ArrowLeft")
    expect(pane.marked).to_have_text("Lose 1 Stamina point")
    pane.press("KeyZ", "Control+z", "KeyZ")
    expect(pane.marked).to_have_text("Lose 2 Stamina points")
    eventually(lambda: pane.served.read() == STORY)


def test_one_answer_for_all_alike_is_shown_first_and_undone_at_once(window):
    pane = Pane(window(STORY))
    pane.press("KeyA")
    listed = pane.page.get_by_role("dialog").get_by_role("listitem")
    expect(listed).to_contain_text(["A wasp stings", "Thorns tear", "A stone hits"])
    listed.nth(1).get_by_role("checkbox").uncheck()
    pane.page.keyboard.press("Enter")
    pane.saved("[[Lose 4 Stamina points ! lose 4 STAMINA]]")
    assert pane.served.read().count(" ! lose") == 2
    expect(pane.marked).to_have_text("Lose 1 Stamina point")
    pane.press("KeyZ")
    eventually(lambda: pane.served.read() == STORY)


def test_a_proposal_is_changed_in_the_form_and_cancelling_leaves_no_trace(window):
    pane = Pane(window(STORY))
    form = pane.page.get_by_role("dialog", name="Command in a sentence")
    pane.press("KeyE")
    expect(form.get_by_role("button", name="Change")).to_be_visible()
    pane.page.keyboard.press("Escape")
    expect(pane.answers).to_be_focused()
    pane.press("KeyE")
    form.get_by_label("What happens").select_option("gain")
    form.get_by_role("button", name="Change").click()
    pane.saved("A wasp stings you. [[Lose 2 Stamina points ! gain 2 STAMINA]]. Turn")
    expect(pane.marked).to_have_text("Lose 1 Stamina point")
    pane.press("KeyZ")
    eventually(lambda: pane.served.read() == STORY)


def test_a_russian_author_turns_it_on_and_answers_in_a_russian_layout(window):
    story = "! правила skill_stamina_luck\n\n== 1\nЛиса хитрит. Потеряйте 2 Удачи.\n! конец\n"
    pane = Pane(window(story, locale="ru-RU"))
    pane.root.get_by_role("button", name="Разобрать эту книгу").click()
    expect(pane.marked).to_have_text("Потеряйте 2 Удачи")
    expect(pane.page.locator("#problems")).to_contain_text("1 место для разбора")
    pane.answers.dispatch_event("keydown", {"key": "в", "code": "KeyD"})
    pane.saved("! разбор\n\n== 1\n// Не механика: «Потеряйте 2 Удачи»\nЛиса")
    expect(pane.root).to_contain_text("Всё разобрано.")
