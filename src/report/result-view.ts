/** A certificate and the rows beside it. */
import { boundedSlices, type Result, type Row } from '../problem/result.js';
import { headline } from './answer.js';
import {
  choiceBlocks,
  DEFAULT_TOP,
  hypothesesSheet,
  leastBy,
  modelBlocks,
  sliceBlocks,
  slicesSheet,
  voteBlocks,
  voteRiskColumns,
  worstSlices,
} from './details.js';
import { conditionOf, resultQualifiers } from './qualifiers.js';
import { resultScope } from './sentences.js';
import { certificateSheet, hiddenBlocks, shownRows, tableRows } from './shown.js';
import { bareValue, endColumns, measured, scoreUnitsOf, type Units, unitsOf } from './units.js';
import {
  type Audience,
  aside,
  type Block,
  type Column,
  type Look,
  near,
  type Sheet,
  sheetOf,
  up,
  type View,
} from './view.js';
import { settlingBlocks, workings } from './workings.js';

const optional = (value?: number) => (value === undefined ? null : near(value));

function boundBlocks({ bounds, certificate, skipped }: Result, units: Units, look: Look): Block[] {
  const rows = tableRows(bounds, certificate.id, look);
  const mixed = rows.some(({ subject }) => subject !== rows[0].subject);
  // A vote's bound starts from no single risk and so has no gap. Beside one, the bars show the bounds themselves.
  const hasVote = rows.some(({ subject }) => subject === 'vote');
  const barLength = (row: Row) => (hasVote ? row.value : row.value - row.risk);
  const longest = Math.max(...rows.map(barLength));
  const sheet = sheetOf<Row>(rows, [
    ['bound', ({ id }) => id],
    [`${units.noun} of`, ({ subject }) => (mixed ? subject : null)],
    ...endColumns(units),
    ['gap', (row) => (hasVote ? null : up(row.value - row.risk))],
    ['λ', ({ lambda }) => optional(lambda)],
    ['n/λ', ({ inverseTemperature }) => optional(inverseTemperature)],
    ['', (row) => (row.vacuous ? 'vacuous' : { bar: barLength(row) / longest })],
  ]);
  const marked = rows.findIndex(({ id }) => id === certificate.id);
  return [{ sheet: { ...sheet, marked } }, ...hiddenBlocks(bounds.length - rows.length, skipped, look)];
}

function boundsSheet(result: Result, units: Units, look: Look, audience: Audience): Sheet {
  const { certificate, bounds } = result;
  const rows = shownRows(bounds, look);
  const ends: Column<Row>[] = [...endColumns(units), ['lambda', ({ lambda }) => optional(lambda)]];
  if (certificate.subject !== 'vote' || audience === 'programs') {
    const observed: Column<Row> = [measured(certificate, units), ({ risk }) => units.observed(risk)];
    return certificateSheet<Row>(certificate, rows, [observed, ...ends]);
  }
  // A vote has several observed risks, which take the room of the families.
  const name: Column<Row> = ['bound', (row) => (row === certificate ? 'certificate' : row.id)];
  const subject: Column<Row> = ['subject', (row) => row.subject];
  return sheetOf<Row>([certificate, ...rows], [name, subject, ...voteRiskColumns(result, units), ...ends]);
}

function mainSheet(result: Result, units: Units, look: Look, audience: Audience): Sheet {
  const { hypotheses } = result;
  const { top, show, table } = look;
  const slices = boundedSlices(result);
  if (slices && !show) return slicesSheet(result, worstSlices(result, top ?? slices.length), units);
  if (!hypotheses || table !== 'hypotheses' || show) return boundsSheet(result, units, look, audience);
  return hypothesesSheet(top === undefined ? hypotheses : leastBy(hypotheses, ({ value }) => value, top), units);
}

function screen(result: Result, units: Units, look: Look, digits: number): Block[] {
  const { top, show, table } = look;
  const hidesBounds = boundedSlices(result) && !show;
  return [
    headline(result, units, digits),
    ...workings(result, units, digits),
    ...settlingBlocks(result, look),
    ...modelBlocks(result, units),
    ...voteBlocks(result, units),
    ...sliceBlocks(result, units, digits, top),
    ...(hidesBounds ? [aside('--show all lists the bounds of the worst slice.')] : boundBlocks(result, units, look)),
    ...choiceBlocks(result, units, digits, top ?? (table === 'leaders' ? 0 : DEFAULT_TOP)),
  ];
}

/** The bounds for a reviewer, who needs neither their families nor their subjects. */
function reviewSheet({ certificate, bounds }: Result, units: Units, look: Look): Sheet {
  const others = shownRows(bounds, look).filter(({ id }) => id !== certificate.id);
  return sheetOf<Row>(
    [certificate, ...others],
    [
      ['bound', (row) => (row === certificate ? `${row.id} (the certificate)` : row.id)],
      [`observed ${measured(certificate, units)}`, ({ risk }) => units.observed(risk)],
      ...endColumns(units, ['at most', 'at least']),
    ],
  );
}

function pullRequest(result: Result, look: Look, digits: number): Block[] {
  const units = scoreUnitsOf(look, result);
  const { slices } = result;
  const listsSlices = slices && !look.show;
  return [
    headline(result, units, digits),
    ...workings(result, units, digits),
    ...modelBlocks(result, units),
    ...(listsSlices
      ? sliceBlocks(result, units, digits, look.top ?? slices.length)
      : [{ sheet: reviewSheet(result, units, look) }]),
    ...settlingBlocks(result, look),
  ];
}

export function resultView(result: Result, look: Look): View {
  const { certificate, reading, assumptions, notes, guesses } = result;
  const units = unitsOf(look, result);
  // Two models are easier to compare by the scores that were read than by 1 less those.
  const screenUnits = result.models ? scoreUnitsOf(look, result) : units;
  return {
    json: () => result,
    value: () => [`${bareValue(certificate.value, look, result)}\n`],
    scope: resultScope(result),
    caveats: resultQualifiers(result) + conditionOf(guesses, result.read),
    sheet: (audience) => mainSheet(result, units, look, audience),
    screen: (digits) => screen(result, screenUnits, look, digits),
    pullRequest: look.forPullRequest ? (digits) => pullRequest(result, look, digits) : undefined,
    reading,
    assumptions,
    notes,
    guesses,
  };
}
