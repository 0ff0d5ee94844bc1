"""Compile the web player's TypeScript into one script, `templates/player/player.js`.

The compiler runs inside dukpy rather than Node, so that `pip install` alone gives a whole Turnto.
It only strips types; `tsc` checks them in `make test`.
"""

import json
import os
from pathlib import Path

import dukpy
from dukpy.tsc import TS_COMPILER

ROOT = Path(__file__).resolve().parent.parent
PLAYER = ROOT / "templates" / "player"

TRANSPILE = """ts.transpile(dukpy.source, {
    module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2020, removeComments: true, newLine: 1
})"""

# `turnto.require("runtime/game")` gives any module's exports; nothing runs until it is asked for.
LOADER = """\
var turnto = (function (modules) {
  var loaded = {};
  function load(name) {
    if (!loaded[name]) {
      loaded[name] = {};
      modules[name](loaded[name], function (relative) {
        var parts = name.split("/").slice(0, -1);
        relative.split("/").forEach(function (part) {
          if (part === "..") parts.pop();
          else if (part !== ".") parts.push(part);
        });
        return load(parts.join("/"));
      });
    }
    return loaded[name];
  }
  return { require: load };
})({
%s
});
"""


def build_player() -> None:
    compiler = dukpy.JSInterpreter()
    compiler.evaljs(Path(TS_COMPILER).read_text(encoding="utf-8") + "\n;null")
    sources = ROOT / "web" / "player"
    modules = []
    for path in sorted(sources.rglob("*.ts")):
        name = json.dumps(path.relative_to(sources).with_suffix("").as_posix())
        script = compiler.evaljs(TRANSPILE, source=path.read_text(encoding="utf-8"))
        modules.append(f"{name}: function (exports, require) {{\n{script}}}")
    draft = PLAYER / f"player.js.{os.getpid()}"
    draft.write_text(LOADER % ",\n".join(modules), encoding="utf-8")
    draft.replace(PLAYER / "player.js")


if __name__ == "__main__":
    build_player()
