import { flag, InputError, words } from '../problem/errors.js';
import { foldName, quote, someOf, suggest } from '../problem/words.js';
import type { TableOptions } from './content.js';
import { holdsNothing } from './limits.js';

/** The one table of a file, or the one that is asked for: by its title, or else by its number from 1. */
export function pickSheet<T extends { title: string }>(
  sheets: T[],
  { sheet: wanted, sideSheet }: TableOptions,
  file: string,
  kind: string,
): T {
  const titles = sheets.map(({ title }) => title);
  const known = someOf(titles, 12);
  if (sheets.length === 0) throw holdsNothing(`${file} has no ${kind} with data.`);
  if (wanted === undefined) {
    if (sheets.length === 1) return sheets[0];
    const meant = sheets.filter(({ title }) => sideSheet !== undefined && foldName(title) === foldName(sideSheet));
    if (meant.length === 1) return meant[0];
    const remedy =
      sideSheet === undefined
        ? words`Pick one with ${flag('sheet')}, by its name or its number, or save it alone.`
        : words`Call the one that is meant ${quote(sideSheet)}, or save it alone. For a prior or posterior in a file of its own, ${flag('sheet')} gives another name.`;
    throw new InputError('ambiguous', `${file} has ${sheets.length} ${kind}s with data: ${known}.`, { remedy });
  }
  const exact = sheets.filter(({ title }) => title === wanted);
  const named = exact.length > 0 ? exact : sheets.filter(({ title }) => foldName(title) === foldName(wanted));
  if (named.length > 1)
    throw new InputError('ambiguous', `${file} has ${named.length} ${kind}s named ${quote(wanted)}.`, {
      field: 'sheet',
      remedy: 'Give its number, from 1.',
    });
  const found = named[0] ?? (/^\d+$/.test(wanted) ? sheets[Number(wanted) - 1] : undefined);
  if (found) return found;
  const remedy = `${suggest(wanted, titles)} It has ${known}.`.trim();
  throw new InputError('mismatch', `${file} has no ${kind} ${quote(wanted)}.`, { field: 'sheet', remedy });
}
