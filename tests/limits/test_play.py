"""Both players stop at the same limits, and name the line."""

import math
import random
from fractions import Fraction

import pytest

import turnto
from player.interpreters import Play, compiled, in_both, in_javascript, in_python
from turnto import limits

LARGEST = limits.LARGEST_INTEGER
EXACT = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: math.floor(Fraction(a, b)),
    "%": lambda a, b: a - b * math.floor(Fraction(a, b)),
}


def with_rule(folder, body, more=""):
    """The body begins on line 3."""
    lines = "".join(f"    {line}\n" for line in body.splitlines())
    (folder / "own.rules").write_text(f'rule act\n    paper "Act."\n{lines}{more}')
    (folder / "a.turn").write_text("! use own\n== a\n* Go -> b\n== b\n! act\n! end\n")
    return turnto.compile(folder / "a.turn")


def fault(bundle):
    """Its cause, file and line, or None."""
    error = in_both(Play(bundle, ["1"]))[-1]["error"]
    if error is None:
        return None
    cause, file, line = (error["values"][key] for key in ("cause", "file", "line"))
    return cause["key"].removeprefix("errors."), file, line


def awkward_pairs(chance):
    edges = [0, 1, 2, 3, 7, 31_622_776, 31_622_777, 2**31, 2**32, LARGEST - 1, LARGEST]
    for _ in range(100):
        some = chance.randint(1, 10 ** chance.randint(1, 15))
        near = chance.choice([LARGEST // some, LARGEST // some * some, LARGEST - some, *edges])
        pair = [min(near + chance.randint(-1, 1), LARGEST), chance.choice([some, some, *edges])]
        yield [each * chance.choice([1, -1]) for each in chance.sample(pair, 2)]


@pytest.mark.parametrize("sign", EXACT)
def test_arithmetic_is_exact_up_to_the_limit(sign):
    sound = compiled(
        f"! stat c = 0, min = -{LARGEST}\n== 1\n* Go\n    ! set c = c + 1\n    ! end\n"
    )
    (paragraph,) = sound["paragraphs"]
    plays, expected = [], []
    for a, b in awkward_pairs(random.Random(sign)):
        code = [
            each | {"value": [sign, a, b]} if each["op"] == "set" else each
            for each in paragraph["code"]
        ]
        plays.append(Play(sound | {"paragraphs": [paragraph | {"code": code}]}, ["1"]))
        if b == 0 and sign in "/%":
            expected.append("errors.division-by-zero")
        else:
            value = EXACT[sign](a, b)
            expected.append(value if abs(value) <= LARGEST else "errors.number-too-large")
    for reports in (in_javascript(plays), map(in_python, plays)):
        assert [
            last["error"]["values"]["cause"]["key"] if last["error"] else last["values"]["c"]
            for *_, last in reports
        ] == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("! set n = 1 / n", "division-by-zero"),
        (f"! set n = (n + 2) * {LARGEST}", "number-too-large"),
        ("! if n = 0 -> b", "endless"),
        ("! let x = 1000d6\n! if n = 0 -> b", "overworked"),
    ],
)
def test_a_fault_in_the_story_names_its_line(line, cause):
    story = f"! stat n = 0\n== a\n* Go -> b\n== b\n{line}\n! end\n"
    assert fault(compiled(story)) == (cause, "book.turn", 5)


@pytest.mark.search
@pytest.mark.parametrize(
    ("step", "cause", "lines"),
    [
        ("let x = 1", "runaway", (4, 5)),
        ("let x = append(x, range(1, 100000))", "overworked", (5,)),
        ("let x = append(x, fill(100000, 0))", "overworked", (5,)),
        ("let x = cells(grid(300, 300, 0), [0])", "overworked", (5,)),
    ],
)
def test_a_runaway_rule_names_its_line(tmp_path, step, cause, lines):
    bundle = with_rule(tmp_path, f"let x = []\nwhile yes\n    {step}")
    assert fault(bundle) in [(cause, "own.rules", line) for line in lines]


@pytest.mark.parametrize(
    ("limit", "body", "cause"),
    [
        (limits.LONGEST_VALUE, "let x = fill({}, 0)", "value-too-long"),
        (limits.DEEPEST_CALL - 1, "let x = down({})", "too-deep"),
    ],
)
def test_a_limit_of_the_rules_is_exact(tmp_path, limit, body, cause):
    down = "function down (n: number)\n    if n = 1\n        return 0\n    return down(n - 1)\n"
    assert fault(with_rule(tmp_path, body.format(limit), down)) is None
    assert fault(with_rule(tmp_path, body.format(limit + 1), down))[:2] == (cause, "own.rules")


def detours(count):
    again = f"! gain 1 n\n! if n <= {count}\n    ! detour b\n! end\n"
    return compiled(f"! counter n\n== a\n* Go -> b\n== b\n{again}")


def test_the_limit_of_detours_is_exact():
    assert fault(detours(limits.MOST_DETOURS)) is None
    assert fault(detours(limits.MOST_DETOURS + 1)) == ("too-many-detours", "book.turn", 7)


def test_a_save_holds_no_more_detours_than_a_play():
    bundle = detours(limits.MOST_DETOURS)
    save = turnto.play(bundle, choose=[1]).save()
    deeper = save | {"frames": save["frames"][:1] + save["frames"]}
    _, loaded, refused = in_both(Play(bundle, [{"load": save}, {"load": deeper}]))
    assert (loaded["error"], refused["error"]["key"]) == (None, "errors.save-damaged")
