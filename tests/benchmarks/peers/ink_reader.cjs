// `node ink_reader.cjs STORY.json CHOICES` makes so many random choices, and begins again at each end.
const { readFileSync } = require("node:fs");
const { Story } = require("inkjs");

const [path, choices] = process.argv.slice(2);
const story = new Story(readFileSync(path, "utf8").replace(/^\uFEFF/, ""));
for (let made = 0; made < Number(choices); ) {
  while (story.canContinue) story.Continue();
  const open = story.currentChoices.length;
  if (open) {
    story.ChooseChoiceIndex(Math.floor(Math.random() * open));
    made += 1;
  } else {
    story.ResetState();
  }
}
