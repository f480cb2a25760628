/** What to say about nested records that were not recognized as a log. */
import { type Cell, cellText, isNumeric } from '../../formats/cells.js';
import { fieldAdvice, idListsAdvice, listAdvice } from '../../formats/json/advice.js';
import { JsonTable } from '../../formats/json/json-table.js';
import { follow, leavesOf, parsePath } from '../../formats/json/path.js';
import { recordsIn } from '../../formats/json/records.js';
import { faultAt, flag, words } from '../../problem/errors.js';
import { nestedIdGuess, nestedIdNote } from '../../problem/remarks/logs.js';
import { shellWord } from '../../problem/shell-word.js';
import { repeatedName } from '../../problem/words.js';
import { kindOf, riskKindOf } from '../names.js';
import type { Harness, Log } from './harness.js';

const isNested = (cell: Cell) => typeof cell === 'object' && cell !== null;

/** Refuses a document that has a known harness's records inside it, and gives the command that reads them. */
export function refuseWholeDocument(log: Log, harnesses: Harness[]): void {
  const { table } = log;
  if (!(table instanceof JsonTable) || !table.document) return;
  for (const { name, matches, inDocument } of harnesses) {
    if (!inDocument) continue;
    const first = recordsIn(follow(table.document, parsePath(inDocument.records)))?.[0]?.value;
    if (!(first instanceof Map) || !matches({ ...log, firstRecords: [first] })) continue;
    const fault = words`it is a document of ${name}, and ${flag('records')} must say where its examples are.`;
    const input = table.name === 'stdin' ? '-' : shellWord(table.name);
    const remedy = words`For its main score, try: pacbound holdout ${input} ${flag('records')} ${inDocument.records} ${flag('column')} ${inDocument.metric}`;
    throw faultAt({ file: table.name }, 'ambiguous', fault, remedy);
  }
}

/** Nested values are no losses. Unless a flag says which cells are, the error shows what the file holds. */
export function refuseUnexplainedNesting({ table, firstRecords, flags, picks }: Log): void {
  const [firstRow = []] = table.sample();
  const idColumns = table.columnsNamed(...(flags.id ?? []));
  const hasNesting = firstRow.some((cell, column) => isNested(cell) && !idColumns.includes(column));
  const isSummaryColumn = (title: string, column: number) =>
    (title === 'n' || riskKindOf(title) !== undefined) && isNumeric(firstRow[column]);
  if (!table.header || !hasNesting || table.header.some(isSummaryColumn)) return;

  const place = { file: table.name };
  if (table.columnsNamed('results', 'configs', 'versions').length === 3) {
    const remedy = 'Run it with --log_samples, and pass samples_*.jsonl.';
    throw faultAt(place, 'format', "it holds only lm-evaluation-harness's totals.", remedy);
  }
  // A pick may still have the name of a summary's field before it, as in accuracy=top1.
  const pickedNames = picks.map(({ name }) => name.replace(/^\w+=/, ''));
  const isNoPlainColumn = (name: string) => table.columnsNamed(name).every((column) => isNested(firstRow[column]));
  const document = table instanceof JsonTable ? table.document : undefined;
  if (document && (picks.length === 0 || pickedNames.some(isNoPlainColumn))) {
    const counts = idListsAdvice(document);
    if (counts) throw faultAt(place, 'format', 'it has no loss or score for each example.', counts);
    const lists = listAdvice(table.name, document);
    const fault = words`it is one document, and ${flag('records')} must say where its examples are.`;
    if (lists) throw faultAt(place, 'ambiguous', fault, lists);
  }
  if (picks.length === 0 && !flags.label) {
    const fault = words`its records are nested, and ${flag('column')} must say which field is the score or the loss.`;
    const recordsFlag = flags.records === undefined ? '' : words` ${flag('records')} ${shellWord(flags.records)}`;
    throw faultAt(place, 'ambiguous', fault, fieldAdvice(table.name, firstRecords, recordsFlag));
  }
}

const ID_PATH = /(?:[._-]u?u?id|Id)$/;
const EXAMPLE_ID_PATH = /(?:example|sample|question|problem|instance|case|item|doc)[._-]?u?u?id$/i;
const MOST_ID_PATHS = 10;

/** A nested id is never taken for the example's unasked, since it is as often that of a model or a topic. If it repeats, that is said. */
export function remarkOnNestedIds({ table, firstRecords, flags }: Log): void {
  const hasObjects = table.sample()[0]?.some((cell) => cell instanceof Map);
  if (!hasObjects || flags.id || flags.repeats) return;
  // A column of ids may be new for every result. Beside one, only a nested id that is named after the example matters.
  const hasIdColumn = table.header?.some((title) => kindOf(title) === 'id');
  const mayNameExample = (path: string) =>
    ID_PATH.test(path) &&
    !path.includes('[') &&
    !table.header?.includes(path) &&
    (!hasIdColumn || EXAMPLE_ID_PATH.test(path));
  const leaves = firstRecords.map((record) => new Map(leavesOf(record)));
  for (const path of [...leaves[0].keys()].filter(mayNameExample).slice(0, MOST_ID_PATHS)) {
    const ids = leaves.map((record) => cellText(record.get(path)));
    const repeated = repeatedName(ids);
    if (repeated === undefined || ids.every((id) => id === repeated)) continue;
    table.notes.push(nestedIdNote(table.name, path, repeated));
    table.guesses.push(nestedIdGuess(table.name, path, repeated));
  }
}
