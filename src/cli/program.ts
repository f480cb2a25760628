/** Commander's program, made from the table of fields. It has no defaults, so that "given" never looks like "defaulted". */
import { Command, Option } from 'commander';
import { InputError } from '../problem/errors.js';
import { type FieldSpec, SECTIONS } from '../problem/fields.js';
import { oneOf } from '../problem/readers.js';
import { flagOf, readFields, readValues } from '../problem/vocabulary.js';
import { either } from '../problem/words.js';
import { printable } from '../report/escape.js';
import { arithmetic } from './arithmetic.js';
import { type CommandSpec, OPTIONS, type Options } from './command.js';
import { printPieces, say } from './output.js';

function optionOf(name: string, { argument, help }: Pick<FieldSpec, 'argument' | 'help'>, section: string): Option {
  const option = new Option(argument ? `${flagOf(name)} ${argument}` : flagOf(name), help).helpGroup(`${section}:`);
  if (!argument || option.variadic) return option;
  return option.argParser((value, earlier) => {
    if (earlier !== undefined && earlier !== value)
      throw new InputError('usage', `${flagOf(name)} is given twice, as ${earlier} and as ${value}. Give it once.`);
    return value;
  });
}

function addOptions(command: Command, spec: CommandSpec): void {
  const owners: string[] = spec.fieldsOf ?? [spec.name];
  for (const [section, fields] of Object.entries(SECTIONS))
    for (const [name, field] of Object.entries(fields))
      if (field.commands.some((owner) => owners.includes(owner))) command.addOption(optionOf(name, field, section));
  const format = { ...OPTIONS.format, help: `${spec.formats[0]} (default), ${either(spec.formats.slice(1))}` };
  command.addOption(optionOf('format', format, 'Output'));
  if (spec.formats.includes('latex')) command.addOption(optionOf('digits', OPTIONS.digits, 'Output'));
  for (const name of spec.options) command.addOption(optionOf(name, OPTIONS[name], OPTIONS[name].section ?? 'Output'));
}

function readOptions(spec: CommandSpec, typed: Record<string, unknown>): Options {
  const options: Options = readValues({ ...OPTIONS, format: { read: oneOf(spec.formats) } }, typed, arithmetic);
  const { format = 'table', digits, plot } = options;
  if (digits !== undefined && !['table', 'markdown', 'latex'].includes(format))
    throw new InputError('usage', `--digits has no effect on --format ${format}. Leave it out.`);
  if (plot !== undefined && !/\.svg$/i.test(plot))
    throw new InputError('value', `--plot writes SVG, so name the file so: ${plot.replace(/\.\w*$/, '')}.svg.`);
  return options;
}

/** Breaks before a flag, as a shell allows, so that an example fits 80 columns and can still be pasted. */
function exampleLines(example: string): string {
  const lines: string[] = [];
  for (const part of example.split(/ (?=--)/)) {
    if (lines.length > 0 && `${lines.at(-1)} ${part}`.length <= 78) lines[lines.length - 1] += ` ${part}`;
    else lines.push(`${lines.length > 0 ? '    ' : '  '}${part}`);
  }
  return lines.join(' \\\n');
}

/** Runs the command that the arguments name, and returns whether its gates and checks passed. */
export function runProgram(specs: CommandSpec[], version: string, args: string[]): boolean {
  let passed = true;
  const program = new Command('pacbound')
    .description('Generalization bounds that are never too small, and say what they assume.')
    .version(version)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => printPieces([text]),
      writeErr: (text) => say(text.trimEnd()),
      outputError: (text) =>
        say(
          `pacbound: ${printable(
            text
              .replace(/^error: /, '')
              .trim()
              .replaceAll('\n', ' '),
          )}`,
        ),
    })
    .showHelpAfterError('Run it with --help to see the flags and examples.')
    .addHelpText(
      'after',
      '\nExit status: 0 done, 1 a gate or a check failed, 2 bad usage or input, 3 a fault\nof pacbound. Each command has its own --help, with examples.',
    );
  for (const spec of specs) {
    const command = program.command(spec.name).description(spec.summary).helpOption('-h, --help', 'show this help');
    if (spec.words) command.argument(spec.words);
    // Only the command that is run needs its flags.
    if (args.includes(spec.name)) addOptions(command, spec);
    command.addHelpText(
      'after',
      `\nExamples:\n${spec.examples.map((example) => exampleLines(`pacbound ${spec.name} ${example}`.trimEnd())).join('\n')}`,
    );
    command.action(() => {
      const typed = command.opts();
      passed = spec.run({
        fields: readFields(typed, arithmetic),
        options: readOptions(spec, typed),
        words: command.args,
        typed,
      });
    });
  }
  program.parse(args, { from: 'user' });
  return passed;
}
