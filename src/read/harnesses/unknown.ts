/** What to say of a log that is of no known kind. */
import { cellText, isNumeric } from '../../formats/cells.js';
import { JsonTable } from '../../formats/json/json-table.js';
import { fieldAdvice, listAdvice } from '../../formats/json/outline.js';
import { leavesOf } from '../../formats/json/path.js';
import { faultAt, flag, words } from '../../problem/errors.js';
import { quote, repeatedName } from '../../problem/words.js';
import type { ColumnPick } from '../losses/column-picks.js';
import { kindOf, riskKindOf } from '../names.js';
import type { Log } from './harness.js';

/** Nested values are no losses. Unless something says which cells are, the error shows what there is. */
export function refuseUnknown({ table, records, reading }: Log, asked: ColumnPick[]): void {
  const [first = []] = table.sample();
  const isNested = (column: number) => typeof first[column] === 'object' && first[column] !== null;
  const nested = [...first.keys()].filter(
    (column) => isNested(column) && !table.columnsNamed(...(reading.id ?? [])).includes(column),
  );
  const isRisk = (title: string, column: number) => (title === 'n' || riskKindOf(title)) && isNumeric(first[column]);
  if (!table.header || nested.length === 0 || table.header.some(isRisk)) return;
  const place = { file: table.name };
  const picks = asked.map(({ name }) => name.replace(/^\w+=/, ''));
  if (table.columnsNamed('results', 'configs', 'versions').length === 3)
    throw faultAt(
      place,
      'format',
      "it holds only lm-evaluation-harness's totals.",
      'Run it with --log_samples, and pass samples_*.jsonl.',
    );
  const lists = table instanceof JsonTable && table.document && listAdvice(table.name, table.document);
  if (lists && (picks.length === 0 || picks.some((name) => table.columnsNamed(name).every(isNested))))
    throw faultAt(
      place,
      'ambiguous',
      words`it is one document, and ${flag('records')} must say where its examples are.`,
      lists,
    );
  if (picks.length === 0 && !reading.label) {
    const way = reading.records === undefined ? '' : words` ${flag('records')} ${reading.records}`;
    throw faultAt(
      place,
      'ambiguous',
      words`its records are nested, and ${flag('column')} must say which field is the score or the loss.`,
      fieldAdvice(table.name, records, way),
    );
  }
}

const OF_EXAMPLE = /(?:example|sample|question|problem|instance|case|item|doc)[._-]?u?u?id$/i;

/** Only a column is taken for the id unasked: a nested id is as often that of a model or a topic. */
export function noteNestedId({ table, records, reading }: Log): void {
  const isNested = table.sample()[0]?.some((cell) => cell instanceof Map);
  if (!isNested || reading.id || reading.repeats) return;
  // An id in a column may be new for every result, so beside one, a nested id that is named after the example still counts.
  const hasId = table.header?.some((title) => kindOf(title) === 'id');
  const counts = (path: string) => (!hasId || OF_EXAMPLE.test(path)) && !table.header?.includes(path);
  const leaves = records.map((record) => new Map(leavesOf(record)));
  const ids = [...leaves[0].keys()].filter((path) => !path.includes('[') && /(?:[._-]u?u?id|Id)$/.test(path));
  for (const path of ids.filter(counts).slice(0, 10)) {
    const values = leaves.map((record) => cellText(record.get(path)));
    const repeated = repeatedName(values);
    if (repeated === undefined || values.every((value) => value === repeated)) continue;
    const text = `${table.name}: ${quote(repeated)} repeats in ${quote(path)}. If that is the example's id, pass --id ${path} with --repeats.`;
    table.notes.push({ id: 'repeated-values', text });
  }
}
