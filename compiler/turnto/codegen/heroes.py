"""Each book's own start values, and the routine that makes its hero."""

from turnto.bundle import format as bundle
from turnto.bundle import operations as ops
from turnto.bundle.expressions import Expression
from turnto.bundle.starts import start_in
from turnto.codegen.expressions import compile_expression
from turnto.codegen.hero_text import HeroText, hero_title, is_table, plain_limit
from turnto.codegen.jumps import land
from turnto.codegen.paper_text import BookWording
from turnto.codegen.statements import CodeWriter
from turnto.model.book import Book
from turnto.model.heroes import StartValues, rows_of
from turnto.model.rules.starts import Starts
from turnto.model.values import constant
from turnto.syntax import ast
from turnto.wording.phrases import Run, plain

_PICKED, _POINTS, _OFFERED, _WAS = "#picked", "#points", "#offered", "#was"


def add_heroes(whole: bundle.Bundle, book: Book, wording: BookWording) -> list[bundle.Routine]:
    """Fills in the books' `starts` and `hero`, and gives the routines."""
    if not (book.heroes or book.declarations.starts):
        return []
    whole["version"] = 2
    whole["startOrder"] = Starts(book.declarations).order
    variables, routines = {each["id"]: each for each in whole["variables"]}, []
    for volume, compiled in zip(book.volumes, whole["books"], strict=True):
        if volume.start is None:
            continue
        values = StartValues(book, volume)
        compiled["starts"] = {
            key: compile_expression(each.start, book, bare=book.names) if each.start else 0
            for key, each in values.own.items()
        }
        declared = {key: start_in(compiled, each) for key, each in variables.items()}
        for key in sorted({*filter(values.is_rolled, values.replaced), *values.rolled_after}):
            compiled["starts"][key] = _with_lowest_throws(declared[key])
        if not compiled["starts"]:
            del compiled["starts"]
        if values.hero:
            name = compiled["hero"] = f"hero#{compiled['id']}"
            writer = HeroWriter(book, HeroText(book, wording), values, declared)
            routines.append(writer.routine(name, values.hero))
    return routines


def _with_lowest_throws(start: Expression) -> Expression:
    """What stands on the sheet for a start value whose dice are rolled later, or never."""
    match start:
        case ["dice", count, _]:
            return _with_lowest_throws(count)
        case [*parts]:
            return [_with_lowest_throws(x) if isinstance(x, list) else x for x in parts]
    return start


class HeroWriter(CodeWriter):
    """Whatever it does to a stat is done to the start value too."""

    def __init__(
        self, book: Book, text: HeroText, values: StartValues, declared: dict[str, Expression]
    ) -> None:
        super().__init__(book, text.wording)
        self._words, self._values, self._declared = text, values, declared
        self._in_tables: set[ast.Statement] = set()
        """A table has said what these do."""

    def routine(self, name: str, hero: ast.Hero) -> bundle.Routine:
        line = self.book.line(hero.span)
        self.lines_above = line - hero.span.row
        title = self.text([Run(hero_title(hero, self.wording), strong=True)])
        self.emit({"op": "text", "text": title})
        for at, step in enumerate(hero.body):
            self._block([step])
            for key in (key for key, last in self._values.rolled_after.items() if last == at):
                self._work_out(key, step)
                self._follow({key}, step)
        self.emit({"op": "leave"})
        return {**bundle.bare_routine(name, self.code), "file": hero.span.file, "line": line}

    def _statement(self, statement: ast.Statement) -> None:
        match statement:
            case ast.HeroChoice():
                self._choose(statement)
            case ast.Spend():
                self._spend(statement)
            case ast.Roll() if is_table(statement):
                self._table(statement)
                self._calls.roll(statement)
            case ast.Set() if statement.name.key in self._values.followers:
                self._let(f"#given {statement.name.key}", 1)
                super()._statement(statement)
            case _:
                super()._statement(statement)

    def _let(self, local: str, value: Expression) -> None:
        self.emit({"op": "let", "local": local, "value": value})

    def _table(self, step: ast.HeroChoice | ast.Roll) -> None:
        self.code += self.paper_lines(self._words.table(step))
        self._in_tables.update(each for row in rows_of(step) for each in row.body)

    def _choose(self, choice: ast.HeroChoice) -> None:
        self._table(choice)
        rows = dict(enumerate(rows_of(choice), 1))
        options = (["list", at, ["text", plain(self._words.name(x))]] for at, x in rows.items())
        self.emit({"op": "ask", "options": ["list", *options], "into": _PICKED}, choice)
        for at, row in rows.items():
            test = self.gate([["=", ["local", _PICKED], at]], row)
            self._block([each for each in row.body if not isinstance(each, ast.Prose)])
            land(self.code, test)

    def _spend(self, spend: ast.Spend) -> None:
        self.code += self.paper_lines(self._words.spending(spend))
        self.emit({"op": "let", "local": _POINTS, "value": self.expression(spend.points)}, spend)
        wares = dict(enumerate(spend.wares, 1))
        for at in (at for at, ware in wares.items() if ware.times):
            self._let(f"#bought {at}", 0)
        top = len(self.code)
        self._let(_OFFERED, ["list"])
        for at, ware in wares.items():
            test = self.gate([self._can_buy(at, ware)], ware)
            option = ["list", at, ["text", plain(self._words.option(ware, spend))]]
            self._let(_OFFERED, ["append", ["local", _OFFERED], option])
            land(self.code, test)
        is_over = self.gate([["local", _OFFERED]], spend)
        self.emit({"op": "text", "text": self._points_left(spend), "style": "instruction"})
        self.emit({"op": "ask", "options": ["local", _OFFERED], "into": _PICKED}, spend)
        for at, ware in wares.items():
            test = self.gate([["=", ["local", _PICKED], at]], ware)
            self._let(_POINTS, ["-", ["local", _POINTS], ware.cost])
            if ware.times:
                self._let(f"#bought {at}", ["+", ["local", f"#bought {at}"], 1])
            self.change("gain", ware.amount)
            land(self.code, test)
        self.emit({"op": "skip", "next": top})
        land(self.code, is_over)

    def _can_buy(self, at: int, ware: ast.Ware) -> Expression:
        amount, declared = ware.amount, self.book.names[ware.amount.name.key]
        tests: list[Expression] = [[">=", ["local", _POINTS], ware.cost]]
        if ware.times:
            tests.append(["<", ["local", f"#bought {at}"], ware.times])
        most = 1 if declared.kind in ("flag", "codeword") else plain_limit(declared.maximum)
        if most is not None and amount.quantity:
            room = most - (constant(amount.quantity) or 0)
            tests.append(["<=", ["get", amount.name.key], room])
        return ["and", *tests]

    def _points_left(self, spend: ast.Spend) -> ops.Text:
        """With the scores so far, since a start value changes with no note of its own."""
        text: ops.Text = []
        for key, name in {each.amount.name.key: each.amount.name for each in spend.wares}.items():
            if self._is_stat(key):
                label = self.wording.quantities.noun(name).heading
                text += [f"{label}: ", {"value": ["get", key]}, ". "]
        left = self.wording.phrases.raw("hero.points-left")
        return [*text, f"{left} ", {"value": ["local", _POINTS]}, "."]

    def _is_stat(self, key: str) -> bool:
        return key in self.book.names and self.book.names[key].kind == "stat"

    def stored(self, name: ast.Name) -> Expression:
        return ["start", name.key] if name.key in self._values.limited else super().stored(name)

    def _instruction(self, statement: ast.Statement) -> None:
        if statement not in self._in_tables:
            super()._instruction(statement)

    def change(self, verb: str, amount: ast.Amount) -> None:
        if amount.group is None:
            super().change(verb, amount)
            return
        stats = [*filter(self._is_stat, amount.keys)]
        for key in stats:
            self._let(f"{_WAS} {key}", ["get", key])
        super().change(verb, amount)
        for key in stats:
            self._set_start(key, ["get", key], amount)
        self._follow(self._values.with_rivals({*amount.keys}), amount)

    def assign(self, name: ast.Name, value: Expression) -> None:
        if self._is_stat(name.key):
            if name.key in self._values.followers:
                self._let(f"{_WAS} {name.key}", self.stored(name))
            self._set_start(name.key, value, name)
        else:
            super().assign(name, value)
        self._follow(self._values.with_rivals({name.key}), name)

    def _set_start(self, key: str, value: Expression, at: ast.Node) -> None:
        self.emit({"op": "set-start", "variable": key, "value": value}, at)
        if key in self._values.followers:
            more = ["-", ["get", key], ["local", f"{_WAS} {key}"]]
            self._let(f"#added {key}", ["+", ["local", f"#added {key}"], more])

    def _follow(self, changed: set[str], at: ast.Node) -> None:
        for key, inputs in self._values.followers.items():
            if inputs & changed and key not in self._values.rolled_after:
                self._work_out(key, at)
        # A limit that has moved is applied afresh to the start value, which it never cuts short.
        limited, followers = self._values.limited, self._values.followers
        moved = [key for key in limited if changed & {key, *limited[key], *followers.get(key, ())}]
        for key in moved:
            self.emit({"op": "set-start", "variable": key, "value": ["start", key]}, at)
        for key in moved:
            self.emit({"op": "set", "variable": key, "value": ["get", key]}, at)

    def _work_out(self, key: str, at: ast.Node) -> None:
        """Its declared start value anew, with whatever the hero has added to it."""
        value, test = self._declared[key], None
        if key in self._values.changed:
            test = self.gate([["not", ["local", f"#given {key}"]]], at)
            value = ["+", value, ["local", f"#added {key}"]]
        self.emit({"op": "set-start", "variable": key, "value": value}, at)
        land(self.code, test)
