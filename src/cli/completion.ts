/** Scripts that complete commands, flags and their values, made from the table of fields. */
import { CATALOGUE } from '../bounds/catalogue.js';
import type { Command } from '../commands/command.js';
import { COMMANDS } from '../commands/list.js';
import { SCENARIOS } from '../engine/simulation/scenarios.js';
import { usage } from '../problem/errors.js';
import { dashed, flagOf } from '../problem/vocabulary.js';
import { either, quote } from '../problem/words.js';
import { ARTICLES } from '../report/explain/articles.js';
import type { Runner } from './call.js';
import { type Flag, flagsOf } from './help.js';
import { write } from './output.js';
import { wordsOf } from './words.js';

/** What the shell offers in one place: the names of files, or a list of words, which may be empty. */
type Offer = 'files' | readonly string[];

const idsOf = (entries: readonly { id: string }[]) => entries.map(({ id }) => id);

function offerForValue({ name, argument = '', read }: Flag, { formats }: Command): Offer {
  if (argument.includes('file')) return 'files';
  if (name === 'format') return formats;
  if (name === 'bound') return idsOf(CATALOGUE);
  if (name === 'show') return ['all', ...idsOf(CATALOGUE)];
  return (read as { choices?: string[] }).choices ?? [];
}

/** The offer for a word that belongs to no flag. */
function offerForWord(command: Command): Offer {
  const listed: Record<string, string[]> = {
    explain: idsOf(ARTICLES),
    simulate: idsOf(SCENARIOS),
    completion: Object.keys(SHELLS),
  };
  return listed[command.report] ?? (wordsOf(command) ? 'files' : []);
}

function bashCase(command: Command): string {
  const assignment = (offer: Offer) => (offer === 'files' ? 'files=1' : `words='${offer.join(' ')}'`);
  const flags = flagsOf(command);
  const valueCases = flags
    .filter(({ argument }) => argument)
    .map((flag) => {
      const pattern = flag.name === 'output' ? '-o|--output' : flagOf(flag.name);
      return `      ${pattern}) ${assignment(offerForValue(flag, command))} ;;\n`;
    });
  return `    ${command.name}) flags='${flags.map(({ name }) => flagOf(name)).join(' ')}'; case $flag in
${valueCases.join('')}      *) ${assignment(offerForWord(command))} ;;
    esac ;;
`;
}

function bash(): string {
  return `# Add to ~/.bashrc: eval "$(pacbound completion bash)"
_pacbound() {
  local words= flags= files= prefix= flag=$3 typed=$2
  # Bash may or may not split --format=j at the sign, so the word is taken from the line itself.
  local line=\${COMP_LINE:0:COMP_POINT}
  local word=\${line##* }
  if [[ $word == --*=* ]]; then
    flag=\${word%%=*} typed=\${word#*=}
    [[ $2 == "$word" ]] && prefix=$flag=
  fi
  if ((COMP_CWORD == 1)); then words='${COMMANDS.map(({ name }) => name).join(' ')}' flags=--version
  else case \${COMP_WORDS[1]} in
${COMMANDS.map(bashCase).join('')}  esac; fi
  if [[ $typed == -* ]]; then words="$flags --help"
  elif [[ $files ]]; then compopt -o default 2>/dev/null; fi
  COMPREPLY=($(compgen -P "$prefix" -W "$words" -- "$typed"))
}
complete -F _pacbound pacbound
`;
}

const zshQuoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

function zshAction(offer: Offer): string {
  if (offer === 'files') return '_files';
  return offer.length > 0 ? `(${offer.join(' ')})` : ' ';
}

/** One flag as `_arguments` wants it. The `=` lets its value stand in the same word or in the next. */
function zshFlag(flag: Flag, command: Command): string {
  const name = `${flag.repeated ? '*' : ''}${flagOf(flag.name)}`;
  const help = `[${flag.help.replace(/[[\]\\]/g, '\\$&')}]`;
  return flag.argument
    ? `${name}=${help}:${dashed(flag.name)}:${zshAction(offerForValue(flag, command))}`
    : name + help;
}

function zshCase(command: Command): string {
  const specs = [
    ...flagsOf(command).map((flag) => zshFlag(flag, command)),
    '--help[show the help]',
    `*:argument:${zshAction(offerForWord(command))}`,
  ];
  return `    ${command.name}) _arguments \\\n      ${specs.map(zshQuoted).join(' \\\n      ')} ;;\n`;
}

function zsh(): string {
  return `#compdef pacbound
# Add to ~/.zshrc, after compinit: eval "$(pacbound completion zsh)"
_pacbound() {
  local -a names=(${COMMANDS.map(({ name, summary }) => zshQuoted(`${name}:${summary}`)).join('\n    ')})
  if ((CURRENT == 2)); then _describe command names; return; fi
  shift words; ((CURRENT--))
  case $words[1] in
${COMMANDS.map(zshCase).join('')}  esac
}
if [[ $funcstack[1] == _pacbound ]]; then _pacbound "$@"; else compdef _pacbound pacbound; fi
`;
}

const fishQuoted = (text: string) => `'${text.replace(/['\\]/g, '\\$&')}'`;

function fishLines(command: Command): string[] {
  const options = (offer: Offer) => (offer === 'files' ? '-F' : `-f -a ${fishQuoted(offer.join(' '))}`);
  const within = `-n '__pacbound_command_is ${command.name}'`;
  const flagLines = flagsOf(command).map((flag) => {
    const value = flag.argument ? ` -r ${options(offerForValue(flag, command))}` : '';
    return `${within} -l ${dashed(flag.name)}${value} -d ${fishQuoted(flag.help)}`;
  });
  return [
    `-n __pacbound_command_is -f -a ${command.name} -d ${fishQuoted(command.summary)}`,
    `${within} ${options(offerForWord(command))}`,
    ...flagLines,
  ];
}

function fish(): string {
  const lines = COMMANDS.flatMap(fishLines).map((line) => `complete -c pacbound ${line}\n`);
  return `# Save as ~/.config/fish/completions/pacbound.fish
# Only the first word is the command: in "explain occam", occam is not. With no name, this asks whether there is none yet.
function __pacbound_command_is --argument-names name
  set -l typed (commandline -opc)
  test "$typed[2]" = "$name"
end
${lines.join('')}`;
}

const SHELLS: Record<string, () => string> = { bash, zsh, fish };

export const run: Runner = async ({ words: [shell] }) => {
  if (!Object.hasOwn(SHELLS, shell))
    usage(`There is no completion for ${quote(shell)}.`, `Name ${either(Object.keys(SHELLS))}.`);
  await write('-', [SHELLS[shell]()]);
  return true;
};
