/** What a result lists beside its bounds: hypotheses, a posterior, tensors, slices or two models. */
import {
  boundedSlices,
  type Result,
  type Row,
  type Slice,
  type TensorReading,
  type UnboundedSlice,
} from '../problem/result.js';
import { counted, grouped } from '../problem/words.js';
import { rough } from './sentences.js';
import { endColumns, measured, RISK, rangeText, scoresBetween, type Units } from './units.js';
import { aside, type Block, type Column, type Figure, klFigure, near, type Sheet, sheetOf } from './view.js';

export const DEFAULT_TOP = 10;
const MOST_SLICES = 60;

/** The `count` items with the least keys, in order. Only those are sorted, since the list may be long. */
export function leastBy<T>(items: T[], key: (item: T) => number, count: number): T[] {
  const cutoff = Float64Array.from(items, key).sort()[Math.min(count, items.length) - 1];
  const below = items.filter((item) => key(item) < cutoff).sort((one, other) => key(one) - key(other));
  return [...below, ...items.filter((item) => key(item) === cutoff).slice(0, count - below.length)];
}

export function hypothesesSheet(hypotheses: NonNullable<Result['hypotheses']>, units: Units): Sheet {
  return sheetOf(hypotheses, [
    ['name', ({ name }) => name],
    [units.noun, ({ risk }) => units.observed(risk)],
    ['complexity', ({ complexity }) => near(complexity)],
    ...endColumns(units),
    ['n', ({ n }) => n ?? null],
  ]);
}

type AnySlice = Slice | UnboundedSlice;

/** The slices in the order of their names. Of more than `most`, only the worst: by their bounds, or else their risks. */
function worstOf<Kind extends AnySlice>(slices: Kind[], most = MOST_SLICES): Kind[] {
  const worst = new Set(leastBy(slices, ({ value, risk }) => -(value ?? risk), most));
  return slices.filter((slice) => worst.has(slice));
}

export function worstSlices(result: Result, most?: number): Slice[] {
  return worstOf(boundedSlices(result) ?? [], most);
}

export function slicesSheet({ certificate }: Result, slices: AnySlice[], units: Units): Sheet {
  const sheet = sheetOf(slices, [
    ['slice', ({ name }) => name],
    ['n', ({ n }) => n],
    [measured(certificate, units), ({ risk }) => units.observed(risk)],
    ...endColumns(units),
  ]);
  return { ...sheet, marked: slices.findIndex(({ name }) => name === certificate.slice) };
}

function listing(title: string, shown: number, all: number, sheet: Sheet): Block[] {
  const more = aside(`${title}: ${grouped(shown)} of ${grouped(all)}. --top lists more.`);
  return shown < all ? [{ sheet }, more] : [{ sheet }];
}

export function sliceBlocks(result: Result, units: Units, digits: number, top?: number): Block[] {
  const { slices, macro, certificate, inputs } = result;
  if (!slices) return [];
  const shown = worstOf<AnySlice>(slices, top);
  const blocks = listing('The worst slices', shown.length, slices.length, slicesSheet(result, shown, units));
  if (inputs.macro) return [...blocks, aside('These are observed. Only their mean is bounded.')];
  if (macro === undefined) return blocks;
  const text = `The macro average of the ${measured(certificate, units)} over the slices is ${rangeText({ value: macro }, units, digits)}.`;
  return [...blocks, { text, close: true }];
}

/** The two models of a `diff`. Where their difference is shown as a gain, they are shown by their scores. */
export function modelBlocks({ models, inputs }: Result, differenceUnits: Units): Block[] {
  if (!models) return [];
  const units = differenceUnits.higherIsBetter ? scoresBetween(inputs.scoreRange ?? [0, inputs.maxLoss ?? 1]) : RISK;
  const rows = Object.entries(models).map(([role, { name, risk, wins }]) => [role, name, units.observed(risk), wins]);
  return [{ sheet: { columns: ['model', 'name', units.noun, 'examples won'], rows } }];
}

/** What was observed of a vote, each by its name. With a typed risk only the members' mean is known. */
function observedOfVote({ voteRisks, inputs }: Result, units: Units): [name: string, meaning: string, value: Figure][] {
  const { members = inputs.risk, tandem, vote, voteAtMost } = voteRisks ?? {};
  const risks: [string, string, Figure][] = [
    [`members' ${units.noun}`, 'the mean over the members, by their weights', units.observed(members)],
  ];
  if (tandem !== undefined) risks.push(['tandem loss', 'how often two members err together', near(tandem)]);
  if (vote !== undefined) risks.push([`vote's ${units.noun}`, 'that of the vote itself', units.observed(vote)]);
  if (voteAtMost !== undefined)
    risks.push(['half errs', 'how often half the weight errs: no less than the vote', near(voteAtMost)]);
  return risks;
}

export function voteBlocks(result: Result, units: Units): Block[] {
  if (result.certificate.subject !== 'vote') return [];
  const rows = observedOfVote(result, units).map(([name, meaning, value]) => [name, value, meaning]);
  return [{ sheet: { columns: ['observed', 'value', 'meaning'], rows } }];
}

/** The observed risks of a vote as columns of its bounds. Only the first applies to the randomized predictor too. */
export function voteRiskColumns(result: Result, units: Units): Column<Row>[] {
  const [[membersTitle, , members], ...ofVote] = observedOfVote(result, units);
  const membersCell = ({ subject, risk }: Row) => {
    if (subject === 'hypothesis') return null;
    return subject === 'vote' ? members : units.observed(risk);
  };
  return [
    [`hypothesis's ${units.noun}`, ({ subject, risk }) => (subject === 'hypothesis' ? units.observed(risk) : null)],
    [membersTitle, membersCell],
    ...ofVote.map(([title, , value]): Column<Row> => [title, ({ subject }) => (subject === 'vote' ? value : null)]),
  ];
}

function tensorBlocks(tensors: TensorReading[], total: number): Block[] {
  const readingOf = ({ posterior, prior }: TensorReading) => `posterior ${posterior}; prior ${prior}`;
  const readings = [...new Set(tensors.map(readingOf))];
  const label = (reading: string) => `(${readings.indexOf(reading) + 1})`;
  const sheet = sheetOf(tensors, [
    ['tensor', ({ name }) => name],
    ['weights', ({ weights }) => weights],
    ['KL', ({ kl }) => klFigure(kl)],
    ['read as', (tensor) => label(readingOf(tensor))],
    ['', ({ kl }) => (total > 0 && Number.isFinite(total) ? { bar: kl / total } : null)],
  ]);
  return [{ sheet }, ...readings.map((text) => aside(`${label(text)} ${text}`))];
}

export function choiceBlocks(result: Result, units: Units, digits: number, top: number): Block[] {
  const { hypotheses, posterior, tensors, inputs, test, objective } = result;
  const blocks: Block[] = tensors ? tensorBlocks(tensors, inputs.kl ?? 0) : [];
  if (hypotheses && hypotheses.length > 1 && top > 0) {
    const best = leastBy(hypotheses, ({ value }) => value, top);
    const sheet = hypothesesSheet(best, units);
    blocks.push(...listing('The hypotheses with the best bounds', best.length, hypotheses.length, sheet));
  }
  if (posterior && top > 0) {
    const held = posterior.filter(({ mass }) => mass > 0);
    const heavy = leastBy(held, ({ mass }) => -mass, top);
    const sheet = sheetOf(heavy, [
      ['name', ({ name }) => name],
      [units.noun, ({ risk }) => units.observed(risk)],
      ['prior', ({ prior }) => near(prior)],
      ['posterior', ({ mass }) => near(mass)],
    ]);
    blocks.push(...listing('The hypotheses with the most posterior mass', heavy.length, held.length, sheet));
  }
  if (objective !== undefined) blocks.push({ text: `The regularized objective is ${rough(objective, digits)}.` });
  if (test)
    blocks.push({
      text: `On the ${counted(test.n, 'test example')}, the error rate of the weights is ${rough(test.error, digits)}, and their probit risk is ${rough(test.risk, digits)}.`,
    });
  return blocks;
}
