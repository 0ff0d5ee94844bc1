"""Prove, odds, playtest and the walks, with their results in words for a writer."""

import time
from collections.abc import Iterator

from turnto.analysis.odds.budget import Budget
from turnto.analysis.odds.result import OddsWords, RollOdds
from turnto.analysis.playtest.result import Playtest, Problem
from turnto.analysis.proof.result import Proof
from turnto.codegen.bundle import make_bundle
from turnto.ide.jobs.protocol import Data
from turnto.ide.jobs.task import Task
from turnto.messages import Message
from turnto.walks.discovery import find_walks
from turnto.walks.runner import run_walk_file


def prove(task: Task) -> Data:
    from turnto.analysis.proof.run import default_seconds, prove_book

    order, book = task.order, task.book
    seconds = order.seconds or default_seconds(len(book.paragraphs))
    began = time.monotonic()
    stage = Message("ide-tools.stage-proving", seconds=max(round(seconds), 1))
    with task.polling(stage, lambda: (time.monotonic() - began) / seconds):
        proof = prove_book(
            book,
            task.snapshot.diagnostics,
            order.language,
            seconds=seconds,
            reach=order.reach,
            obtain=order.obtain,
            first_book=order.first_book,
            walks=find_walks(order.home),
        )
    verdict = proof.verdict if proof.has_victory else "no-victory-written"
    checked = set(task.snapshot.diagnostics)
    return {
        "verdict": verdict,
        "sentence": task.say(f"proof.{verdict}"),
        "walkthrough": task.walkthrough(proof.walkthrough, with_steps=True),
        "answers": [
            {
                "answer": each.answer,
                "sentence": task.say(f"proof.{each.question}-{each.answer}", name=each.name),
                "walkthrough": task.walkthrough(each.walkthrough, with_steps=True),
            }
            for each in proof.answers
        ],
        "findings": [
            task.finding(each, proof.examples.get(each))
            for each in proof.diagnostics
            if each not in checked
        ],
        "fatal": [
            {
                "heading": task.say("proof.fatal-always" if always else "proof.fatal-sometimes"),
                "choices": choices,
            }
            for always in (True, False)
            if (choices := _fatal_choices(task, proof, always))
        ],
        "undecided": [
            {
                "text": task.say(f"ide-tools.undecided-{each.about}"),
                "spot": task.spot(each.file, each.line),
            }
            for each in proof.undecided
        ],
        "notes": list(_proof_notes(task, proof)),
    }


def _fatal_choices(task: Task, proof: Proof, always: bool) -> list[Data]:
    return [
        {
            "text": task.say("proof.route-choose", words=each.choice),
            "spot": task.spot(each.file, each.line),
            "walkthrough": task.walkthrough(each.walkthrough),
        }
        for each in proof.fatal_choices
        if each.always == always
    ]


def _proof_notes(task: Task, proof: Proof) -> Iterator[str]:
    yield task.say("proof.reached", reached=proof.reached, paragraphs=len(task.book.paragraphs))
    if proof.awaits_a_book:
        yield task.say("proof.awaits-a-book")
    elif proof.verdict == "unknown":
        yield task.say("ide-tools.prove-needs-more")
    elif proof.exhaustive or not proof.undecided:
        yield task.say("proof.all-plays" if proof.exhaustive else "proof.all-decided")


def odds(task: Task) -> Data:
    from turnto.analysis.odds.budget import SECOND
    from turnto.analysis.odds.compute import book_odds, default_seconds

    order = task.order
    seconds = order.seconds or default_seconds(len(task.book.paragraphs))
    budgets: list[Budget] = []
    stage = Message("ide-tools.stage-odds")
    with task.polling(stage, lambda: sum(each.spent for each in budgets) / (seconds * SECOND)):
        found = book_odds(
            task.book,
            starts=order.starts,
            first_book=order.first_book,
            seconds=seconds,
            watch=budgets.append,
        )
    words = OddsWords(found, order.language)

    def bar(name: str, chance: float | None, tone: str = "", detail: str = "") -> Data:
        figure = words.say("unknown") if chance is None else words.percent(chance)
        return {"name": name, "share": chance, "figure": figure, "tone": tone, "detail": detail}

    def described(roll: RollOdds) -> Data:
        return {
            "command": roll.command,
            "spot": task.spot(roll.file, roll.line),
            "outcomes": [
                bar(words.name(roll, name), chance, name, roll.fractions.get(name, ""))
                for name, chance in (roll.outcomes or {}).items()
            ],
            "notes": words.notes(roll) if roll.outcomes else [],
        }

    plays = {"best-play": found.best_play, "random-play": found.random_play}
    return {
        "notes": [words.say("example-hero")] * found.example_hero,
        "victory": [bar(words.say(name), chance, "victory") for name, chance in plays.items()]
        if found.has_victory
        else [],
        "endings": [
            bar(words.say(f"ending-{name}"), chance, name)
            for name, chance in (found.endings or {}).items()
            if chance
        ],
        "groups": [
            {
                "heading": words.say(f"heading-{hero}")
                if hero
                else task.say("ide-tools.odds-unknown"),
                "rolls": rolls,
            }
            for hero in ("random_play", "start", None)
            if (rolls := [described(each) for each in found.rolls if each.hero == hero])
        ],
    }


def playtest(task: Task) -> Data:
    from turnto.analysis.playtest.run import playtest_book

    order, count = task.order, task.figures.count

    def played(done: int, runs: int) -> None:
        stage = Message("ide-tools.stage-playtest", done=count(done), runs=count(runs))
        task.progress(stage, done / runs)

    result = playtest_book(
        task.book,
        runs=order.runs,
        first_book=order.first_book,
        jobs=None,
        language=order.language,
        progress=played,
    )
    if order.report:
        from turnto.analysis.report.page import render_report

        task.progress(Message("ide-tools.stage-report"))
        page = render_report(task.book, result, language=order.language)
        task.add_file(f"{task.book.name}-playtest.html", page.encode(errors="replace"))
    return _playtest_in_words(task, result)


def _playtest_in_words(task: Task, result: Playtest) -> Data:
    count, share = task.figures.count, task.figures.share

    def say(phrase: str, **numbers: int) -> str:
        return task.say(phrase, **{name: count(each) for name, each in numbers.items()})

    def bar(name: str, runs: int, outcome: str) -> Data:
        figures = {"figure": share(runs, result.runs), "detail": count(runs)}
        return {"name": name, "share": runs / result.runs, "tone": outcome, **figures}

    def described(problem: Problem) -> Data:
        return {
            "text": problem.message,
            "hint": say("ide-tools.readers-here", runs=problem.runs),
            "severity": "error",
            "spot": task.spot(problem.file, problem.line),
            "walkthrough": task.walkthrough(problem.walkthrough),
        }

    finishes = [
        bar(name, runs, outcome) | task.paragraph(name)
        for name, endings in result.last_paragraphs.items()
        for outcome, runs in endings.items()
        if runs and outcome != "unfinished"
    ]
    lengths = {"shortest": min(result.lengths), "longest": max(result.lengths)}
    return {
        "sentence": say("ide-tools.readers-won", won=result.endings["victory"], runs=result.runs),
        "endings": [
            bar(task.say(f"playtest.{outcome}"), runs, outcome)
            for outcome, runs in result.endings.items()
            if runs
        ],
        "finishes": sorted(finishes, key=lambda each: -each["share"]),
        "unvisited": list(map(task.paragraph, result.unvisited)),
        "mishaps": list(map(described, [*result.faults, *result.stuck])),
        "notes": [
            say("playtest.length", median=result.median_length, **lengths),
            say("playtest.coverage", visited=result.visited, paragraphs=len(result.visits)),
        ],
    }


def walks(task: Task) -> Data:
    bundle = make_bundle(task.book, task.snapshot.numbers)
    paths, listed = find_walks(task.order.home), []
    for done, path in enumerate(paths):
        task.progress(Message("ide-tools.stage-walk", name=path.name), done / len(paths))
        failure = run_walk_file(bundle, path).failure
        listed.append(
            {
                "passed": failure is None,
                "spot": task.spot(path, failure.span.row if failure else 1),
                "text": failure and failure.message.render(task.order.language),
                "hint": failure and failure.hint and failure.hint.render(task.order.language),
            }
        )
    failed = sum(not each["passed"] for each in listed)
    return {
        "sentence": task.say("commands.walked", passed=len(listed) - failed, failed=failed)
        if listed
        else task.say("ide-tools.no-walks"),
        "walks": sorted(listed, key=lambda each: bool(each["passed"])),
    }
