/** Picks one of the sheets of a workbook, or one of the tables of a Markdown document. */
import { flag, InputError, words } from '../problem/errors.js';
import { foldName, quote, someOf, suggest } from '../problem/words.js';
import type { TableOptions } from './content.js';
import { holdsNothing } from './limits.js';

interface Titled {
  title: string;
}

const withTitle = <T extends Titled>(sheets: T[], title: string) =>
  sheets.filter((sheet) => foldName(sheet.title) === foldName(title));

const titlesOf = (sheets: Titled[]) => sheets.map(({ title }) => title);

function onlySheet<T extends Titled>(sheets: T[], sideSheet: string | undefined, file: string, noun: string): T {
  if (sheets.length === 1) return sheets[0];
  const meant = sideSheet === undefined ? [] : withTitle(sheets, sideSheet);
  if (meant.length === 1) return meant[0];
  const remedy =
    sideSheet === undefined
      ? words`Pick one with ${flag('sheet')}, by its name or its number, or save it alone.`
      : words`Call the one that is meant ${quote(sideSheet)}, or save it alone. For a prior or posterior in a file of its own, ${flag('sheet')} gives another name.`;
  const fault = `${file} has ${sheets.length} ${noun}s with data: ${someOf(titlesOf(sheets), 12)}.`;
  throw new InputError('ambiguous', fault, { remedy });
}

function askedSheet<T extends Titled>(sheets: T[], asked: string, file: string, noun: string): T {
  const exact = sheets.filter(({ title }) => title === asked);
  const named = exact.length > 0 ? exact : withTitle(sheets, asked);
  if (named.length > 1) {
    const fault = `${file} has ${named.length} ${noun}s named ${quote(asked)}.`;
    throw new InputError('ambiguous', fault, { field: 'sheet', remedy: 'Give its number, from 1.' });
  }
  const found = named[0] ?? (/^\d+$/.test(asked) ? sheets[Number(asked) - 1] : undefined);
  if (found) return found;
  const titles = titlesOf(sheets);
  const remedy = `${suggest(asked, titles)} It has ${someOf(titles, 12)}.`.trim();
  throw new InputError('mismatch', `${file} has no ${noun} ${quote(asked)}.`, { field: 'sheet', remedy });
}

/** The one table of a file, or the one that is asked for: by its title, or else by its number from 1. */
export function pickSheet<T extends Titled>(
  sheets: T[],
  options: TableOptions,
  file: string,
  noun: 'sheet' | 'table',
): T {
  if (sheets.length === 0) throw holdsNothing(`${file} has no ${noun} with data.`);
  const { sheet, sideSheet } = options;
  return sheet === undefined ? onlySheet(sheets, sideSheet, file, noun) : askedSheet(sheets, sheet, file, noun);
}
