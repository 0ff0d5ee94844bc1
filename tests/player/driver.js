// Plays games in the shipped interpreter and reports everything after each move.
// Usage: node driver.js player.js. Each line of input is a list of plays, and is answered by a line
// with their reports. interpreters.py describes both.

const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");

const turnto = new Function(`${readFileSync(process.argv[2], "utf8")}; return turnto;`)();
const { Game } = turnto.require("runtime/game");
const { TurntoError } = turnto.require("runtime/errors");

function report(game) {
  return {
    events: game.events,
    offer: {
      choices: game.choices,
      closed: game.closedChoices,
      secrets: game.secrets,
      dice: game.diceWanted,
      number: game.numberWanted,
      answers: game.machine.offer.answers ?? [],
    },
    paragraph: game.paragraph.name,
    book: game.book.id,
    path: game.path,
    ending: game.ending,
    stuck: game.stuck,
    values: Object.fromEntries(game.machine.state.values),
    stats: Object.fromEntries(game.sheet("stat").map(([{ name }, value]) => [name, value])),
    sections: game.sections(),
    board: game.board(),
    unused_dice: game.unusedDice,
    can_undo: game.canUndo,
    notices: game.notices,
    save: game.save(),
  };
}

function makeMove(game, { bundle, seed, dice, book, real_dice: realDice, paced }, move) {
  if (move === "begin") {
    return new Game(bundle, { seed, dice, book: book ?? undefined, realDice, paced });
  }
  if (move === "reload") {
    const save = JSON.parse(JSON.stringify(game.save()));
    return new Game(bundle, { save, dice: game.unusedDice, paced });
  }
  if (Array.isArray(move)) game.enterDice(move);
  else if (typeof move === "object") return new Game(bundle, { save: move.load, paced });
  else if (move === "undo") game.undo();
  else if (move === "roll" || move === "rest") game.letProgramRoll(move === "rest");
  else if (move === "switch") game.realDice = !game.realDice;
  else if (move.startsWith("@")) game.turnTo(Number(move.slice(1)));
  else game.choose(Number(move));
  return game;
}

// JSON would hide one.
function holdsMinusZero(value) {
  if (value === null || typeof value !== "object") return Object.is(value, -0);
  return (Array.isArray(value) ? value : Object.values(value)).some(holdsMinusZero);
}

function play(script) {
  let game = null;
  const reports = ["begin", ...script.moves].map((move) => {
    let error = null;
    try {
      game = makeMove(game, script, move);
    } catch (thrown) {
      if (!(thrown instanceof TurntoError)) throw thrown;
      error = { name: thrown.name, ...thrown.reason };
    }
    const seen = { error, ...(game && report(game)) };
    if (holdsMinusZero(seen)) throw new Error(`A -0 after ${JSON.stringify(move)}.`);
    return JSON.stringify(seen);
  });
  return `[${reports}]`;
}

createInterface({ input: process.stdin }).on("line", (plays) => {
  process.stdout.write(`[${JSON.parse(plays).map(play)}]\n`);
});
