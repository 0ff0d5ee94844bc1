"""`merge`."""

from collections import Counter
from pathlib import Path

import click

import turnto
from turnto.cli import options
from turnto.cli.console import Console
from turnto.cli.output import Styled, show
from turnto.messages import Message


@options.command()
@click.argument("path", metavar="BOOK", type=options.ANY_PATH)
@click.argument("file", type=options.ANY_PATH)
@click.option("--dry-run", is_flag=True, help="Show it all, and change nothing.")
@click.option(
    "--take",
    multiple=True,
    metavar="WHICH",
    help="Settle for the editor's version: ids, kinds or all.",
)
@click.option(
    "--keep", multiple=True, metavar="WHICH", help="Settle for your own version: ids, kinds or all."
)
@click.option(
    "--sent",
    type=options.ANY_PATH,
    metavar="FILE",
    help="The file as you sent or imported it.  [default: the copy that was kept]",
)
def merge(
    console: Console,
    path: Path,
    file: Path,
    dry_run: bool,
    take: tuple[str, ...],
    keep: tuple[str, ...],
    sent: Path | None,
    output: str,
) -> int:
    """Bring the corrections in a returned Word file, or a revised manuscript, into the book."""
    merged = turnto.merge(
        console.load(path),
        file,
        sent=sent,
        dry_run=dry_run,
        take=options.split_list(take),
        keep=options.split_list(keep),
        language=console.language,
    )
    if output == "json":
        console.json(merged.to_json())
    else:
        _report(console, merged)
    return 1 if merged.matters else 0


def _report(console: Console, merged: "turnto.Merged") -> None:
    def words(phrase: str, /, **values: object) -> str:
        return console.render(Message(f"merging.{phrase}", **values))

    def tell(change: "turnto.Change", *head: str | Styled) -> None:
        show(f"{change.file}:{change.line}: ", *head)
        rows = {"sent": change.sent, "returned": change.returned, "now": change.now}
        if change.kind == "comment":
            rows = {"about": change.sent, "comment": change.returned}
        elif change.kind == "command":
            rows = {"old": change.sent, "new": change.returned}
        labels = {name: words(f"row-{name}") for name in rows}
        for name, text in ((name, text) for name, text in rows.items() if text):
            show(f"  {labels[name]:>{max(map(len, labels.values()))}} | {text}")

    for each in merged.changes:
        if each.kind == "comment":
            tell(each, words("commented", author=each.author or Message("merging.editor")))
        elif each.kind in ("gone", "command"):
            tell(each, each.message or "")
        else:
            tell(each, Styled(words("changed" if each.returned else "cut"), "green"))
    for each in merged.matters:
        label = Styled(words("to-settle"), "yellow", bold=True)
        tell(each, label, f": {each.message} [{each.kind}, {each.id}]")
        if not each.can_take:
            show(f"  {words('by-hand')}")
    kinds = Counter(each.kind for each in merged.changes)
    corrections = len(merged.changes) - kinds["comment"] - kinds["gone"] - kinds["command"]
    counts = {"corrections": corrections, "comments": kinds["comment"], "left": len(merged.matters)}
    show(words("counts", **counts, already=merged.already))
    for remark in merged.remarks:
        show(remark)
    for file in () if merged.dry_run else merged.files:
        console.say("wrote", path=file)
    show(words("dry-run" if merged.dry_run else "history" if merged.files else "unchanged"))
    if merged.matters and not merged.dry_run:
        show(words("how-to-settle"))
