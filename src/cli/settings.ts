/** The flags that shape a command's output: which it takes, and which go together. */
import { arithmetic } from '../commands/arithmetic.js';
import type { BoundCommand, Command } from '../commands/command.js';
import { anyFlag, flag, invalid, usage, words } from '../problem/errors.js';
import type { FieldName, Settings } from '../problem/fields.js';
import { oneOf, readAt } from '../problem/readers.js';
import { only, readFields } from '../problem/vocabulary.js';
import { GATES } from './gate.js';

const BY_MEASURE: Record<BoundCommand['measures'], FieldName[]> = {
  risk: ['failAbove', 'minAccuracy', 'as', 'steps'],
  difference: ['margin', 'steps'],
  examples: ['failAbove'],
};

export function settingsOf(command: Command): FieldName[] {
  const { fields, settings, formats, measures } = command as Command & Partial<BoundCommand>;
  const document: FieldName[] = formats.includes('latex') ? ['digits', 'title', 'quiet'] : [];
  return [
    ...(formats.length > 0 ? (['format', 'output'] as const) : []),
    ...document,
    ...(measures ? BY_MEASURE[measures] : []),
    ...(measures === 'risk' && fields.includes('scoreRange') ? (['minScore'] as const) : []),
    ...(settings.includes('sweep') ? (['columns'] as const) : []),
    ...settings,
  ];
}

const READ = ['table', 'markdown', 'latex'];

/** The formats that each setting goes with. One marked `drawn` shapes a plot too. */
const EFFECTS: Partial<Record<keyof Settings, { formats: string[]; drawn?: true }>> = {
  digits: { formats: READ },
  title: { formats: READ, drawn: true },
  steps: { formats: ['table', 'markdown'] },
  columns: { formats: [...READ, 'csv'] },
  top: { formats: [...READ, 'csv'] },
  show: { formats: [...READ, 'csv', 'json'], drawn: true },
};

export function readSettings(command: Command, typed: object): Settings {
  const taken = settingsOf(command);
  const settings: Settings = readFields(only(typed, taken), arithmetic);
  const { format = 'table', plot } = settings;
  if (settings.format) readAt(oneOf(command.formats), format, { field: 'format' });
  for (const [name, { formats, drawn }] of Object.entries(EFFECTS))
    if (name in settings && !formats.includes(format) && !(drawn && plot))
      usage(words`${flag(name as FieldName)} has no effect on ${flag('format')} ${format}.`, 'Leave it out.');
  if (settings.columns && settings.show && !plot)
    usage(words`${flag('show')} has no effect beside ${flag('columns')}, which names the bounds too.`, 'Leave it out.');
  const gates = GATES.filter((name) => taken.includes(name));
  if (['junit', 'github'].includes(format) && gates.length > 0 && !gates.some((name) => name in settings))
    usage(words`${flag('format')} ${format} reports a gate, and there is none.`, words`Pass ${anyFlag(gates)}.`);
  if (plot !== undefined && !/\.svg$|^-$|^\/dev\//i.test(plot))
    invalid('plot', 'it writes SVG.', `Name the file so: ${plot.replace(/\.\w*$/, '')}.svg.`);
  return settings;
}
