/** A certificate and the rows beside it. */
import type { Result, Row } from '../problem/result.js';
import { headline, workings } from './answer.js';
import {
  choiceBlocks,
  DEFAULT_TOP,
  hypothesesSheet,
  leastBy,
  modelBlocks,
  sliceBlocks,
  slicesSheet,
  worstSlices,
} from './details.js';
import { resultScope } from './sentences.js';
import { certificateSheet, hiddenBlocks, shownRows, tableRows } from './shown.js';
import { endColumns, measured, unitsOf } from './units.js';
import { aside, type Block, type Look, near, type Sheet, sheetOf, up, type View } from './view.js';

const optional = (value?: number) => (value === undefined ? null : near(value));

function boundBlocks({ bounds, certificate, skipped }: Result, look: Look): Block[] {
  const rows = tableRows(bounds, certificate.id, look);
  const units = unitsOf(look);
  const widest = Math.max(...rows.map(({ value, risk }) => value - risk));
  const mixed = rows.some(({ subject }) => subject !== rows[0].subject);
  const sheet = sheetOf<Row>(rows, [
    ['bound', ({ id }) => id],
    [`${units.noun} of`, ({ subject }) => (mixed ? subject : null)],
    ...endColumns(units),
    ['gap', ({ value, risk }) => up(value - risk)],
    ['λ', ({ lambda }) => optional(lambda)],
    ['n/λ', ({ inverseTemperature }) => optional(inverseTemperature)],
    ['', ({ value, risk, vacuous }) => (vacuous ? 'vacuous' : { bar: (value - risk) / widest })],
  ]);
  const marked = rows.findIndex(({ id }) => id === certificate.id);
  return [{ sheet: { ...sheet, marked } }, ...hiddenBlocks(bounds.length - rows.length, skipped, look)];
}

function boundsAsData({ certificate, bounds }: Result, look: Look): Sheet {
  const units = unitsOf(look);
  return certificateSheet<Row>(certificate, shownRows(bounds, look), [
    [measured(certificate, units), ({ risk }) => units.observed(risk)],
    ...endColumns(units),
    ['lambda', ({ lambda }) => optional(lambda)],
  ]);
}

export function resultView(result: Result, look: Look): View {
  const { hypotheses, certificate, slices } = result;
  const { top, show, table } = look;
  const units = unitsOf(look);
  return {
    json: () => result,
    value: () => [`${units.bound(certificate.value).value}\n`],
    scope: resultScope(result),
    sheet() {
      if (slices && !show) return slicesSheet(result, worstSlices(result, top ?? slices.length), units);
      if (!hypotheses || table !== 'hypotheses' || show) return boundsAsData(result, look);
      return hypothesesSheet(top === undefined ? hypotheses : leastBy(hypotheses, ({ value }) => value, top), units);
    },
    screen: (digits) => [
      headline(result, units, digits),
      ...workings(result, units, digits),
      ...modelBlocks(result),
      ...sliceBlocks(result, units, digits, top),
      ...(slices && !show ? [aside('--show all lists the bounds of the worst slice.')] : boundBlocks(result, look)),
      ...choiceBlocks(result, units, digits, top ?? (table === 'leaders' ? 0 : DEFAULT_TOP)),
    ],
    reading: result.reading,
    assumptions: result.assumptions,
    notes: result.notes,
    guesses: result.guesses,
  };
}
