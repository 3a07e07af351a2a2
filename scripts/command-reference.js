// Prints docs/commands.md from the commands' own definitions. A test fails when the page is out of date.
// Usage: node scripts/command-reference.js > docs/commands.md && npm run format
import { readdirSync } from "node:fs";
import { Command } from "commander";

/** The page that explains each command, in the order of the reference. */
const PAGES = {
  sample: "sampling",
  compare: "sampling",
  exact: "sampling",
  phases: "sampling",
  mixing: "mixing",
  theorem: "theorem",
  diagnose: "diagnostics",
  resume: "runs",
  export: "runs",
  scan: "studies",
  report: "reports",
  lab: "lab",
};

const INTRODUCTION = `# Commands

\`equienergy COMMAND --help\` prints the same flags, with examples, and \`equienergy --version\` the release. Numbers may
be typed as \`1e6\`, and lists take commas. With \`--json\`, standard output is one object. Progress always
goes to standard error.

| Exit status | Meaning |
| --- | --- |
| 0 | Done |
| 1 | A point of a study failed |
| 2 | Bad input; one message names the cause |
| 3 | \`sample\`, \`resume\` or \`diagnose\` finished with a [verdict](verdict.md) other than \`mixed\` |
| 75 | Interrupted, with the work saved |
| 130 | A second Ctrl-C ended a run or a study at once |`;

const cell = (text) => text.replaceAll("|", "\\|");
const wrapped = (text) => text.replace(/(.{1,120})(?: |$)/g, "$1\n").trimEnd();
const tableOf = (rows) => ["| Flag | Meaning |", "| --- | --- |", ...rows].join("\n");

/** Flags that an earlier command has in the same words are named, not repeated. */
function section(command, firstUser) {
  const name = command.name();
  const help = command.createHelp();
  const rows = [];
  const shared = {};
  for (const option of [...command.registeredArguments, ...command.options].filter(({ hidden }) => !hidden)) {
    const row = `| \`${cell(option.flags ?? `<${option.name()}>`)}\` | ${cell(help.optionDescription(option))} |`;
    const owner = firstUser.get(row);
    if (owner) shared[owner] = [...(shared[owner] ?? []), option.long ?? `<${option.name()}>`];
    else if (option.description) rows.push(row);
    if (!owner) firstUser.set(row, name);
  }
  const description = command.description().replace(/^./, (first) => first.toUpperCase());
  return [
    `## ${name}`,
    `\`equienergy ${name} ${command.usage()}\``,
    wrapped(`${description}.${PAGES[name] ? ` See [${PAGES[name]}.md](${PAGES[name]}.md).` : ""}`),
    ...(rows.length > 0 ? [tableOf(rows)] : []),
    ...Object.entries(shared).map(([owner, flags]) =>
      wrapped(`As for [\`${owner}\`](#${owner}): \`${flags.join("` `")}\`.`),
    ),
  ].join("\n\n");
}

const folder = new URL("../dist/cli/commands/", import.meta.url);
const names = readdirSync(folder).flatMap((file) => /^(\w+)\.js$/.exec(file)?.[1] ?? []);
const program = new Command();
for (const name of new Set([...Object.keys(PAGES), ...names])) {
  const { define } = await import(new URL(`${name}.js`, folder));
  define(program);
}
const firstUser = new Map();
console.log([INTRODUCTION, ...program.commands.map((command) => section(command, firstUser))].join("\n\n"));
