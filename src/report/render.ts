/** A view in one of the formats that every command has. */
import { csvLines, latexLines, markdownLines } from './exporters.js';
import { jsonLines } from './json.js';
import { type Screen, screenLines } from './terminal.js';
import type { View } from './view.js';

export type Format = 'table' | 'json' | 'value' | 'csv' | 'markdown' | 'latex';

export function render(view: View, format: Format, screen: Screen): Iterable<string> {
  if (format === 'json') return jsonLines(view.json());
  if (format === 'value') return [`${view.value?.()}\n`];
  if (format === 'csv') return csvLines(view.sheet());
  if (format !== 'table') return (format === 'markdown' ? markdownLines : latexLines)(view.sheet(), screen.digits);
  const { assumptions = [], notes = [] } = view;
  const remarks = [
    { heading: 'This assumes', items: assumptions.map(({ text }) => text) },
    { heading: 'Notes', items: notes.map(({ text }) => text) },
  ];
  return screenLines([...view.screen(screen.digits), ...remarks], screen);
}
