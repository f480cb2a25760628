/** A certificate and the rows beside it. */
import type { Result, Row, TensorReading } from '../problem/result.js';
import { counted, grouped, quote } from '../problem/words.js';
import { budgetSentence, equals, probability, rough, SUBJECTS, skippedBlocks } from './sentences.js';
import { type Block, down, figureText, near, type Sheet, sheetOf, up, type View } from './view.js';

const DEFAULT_TOP = 10;

/** The first `count` by a key, without sorting a long list. */
function leastBy<T>(items: T[], key: (item: T) => number, count: number): T[] {
  const cutoff = Float64Array.from(items, key).sort()[Math.min(count, items.length) - 1];
  const below = items.filter((item) => key(item) < cutoff).sort((one, other) => key(one) - key(other));
  return [...below, ...items.filter((item) => key(item) === cutoff).slice(0, count - below.length)];
}

function headline({ certificate, budget }: Result, digits: number): Block {
  const { value, lower, hypothesis, subject, vacuous, cause } = certificate;
  const whose = hypothesis === undefined ? SUBJECTS[subject] : quote(hypothesis);
  const most = figureText(up(value), digits);
  const range =
    typeof lower === 'number' ? `between ${figureText(down(lower), digits)} and ${most}` : `at most ${most}`;
  const text = `With probability at least ${probability(budget)}, the risk of ${whose} is ${range}.`;
  return vacuous
    ? { text: `${text} The upper bound is vacuous: ${cause}.`, tone: 'warning' }
    : { text, tone: 'answer' };
}

function workings({ certificate, inputs, parts, budget }: Result, digits: number): Block[] {
  const { n, kl, complexity = 0 } = inputs;
  const given = [
    equals('n', grouped(n)),
    kl === undefined
      ? equals('complexity', `${rough(complexity, digits)} nats`)
      : equals('KL', `${rough(kl, digits)} nats`),
  ];
  if (certificate.lambda !== undefined) given.push(equals('λ', rough(certificate.lambda, digits)));
  const rest =
    certificate.subject === 'vote' || certificate.subject === 'deterministic'
      ? 'complexity and derandomizing'
      : 'complexity';
  const terms = [`empirical risk ${rough(parts.risk, digits)}`];
  if (inputs.mcSamples !== undefined) terms.push(`Monte Carlo error ${rough(parts.monteCarlo, digits)}`);
  terms.push(`${rest} ${rough(parts.complexity, digits)}`);
  return [
    { text: `Certificate: ${certificate.id}, with ${given.join(', ')}.` },
    { text: `Made of: ${terms.join(' + ')}.`, tone: 'aside' },
    { text: budgetSentence(budget), tone: 'aside' },
  ];
}

const lowerCell = ({ lower }: { lower?: number | null }) => (typeof lower === 'number' ? down(lower) : null);
const optional = (value?: number) => (value === undefined ? null : near(value));

function boundsOnScreen({ bounds, certificate }: Result): Sheet {
  const most = Math.max(...bounds.map(({ value }) => value));
  const mixed = bounds.some(({ subject }) => subject !== bounds[0].subject);
  const sheet = sheetOf<Row>(bounds, [
    ['bound', ({ id }) => id],
    ['risk of', ({ subject }) => (mixed ? subject : null)],
    ['lower', lowerCell],
    ['value', ({ value }) => up(value)],
    ['gap', ({ value, risk }) => up(value - risk)],
    ['λ', ({ lambda }) => optional(lambda)],
    ['n/λ', ({ inverseTemperature }) => optional(inverseTemperature)],
    ['', ({ value, vacuous }) => (vacuous ? 'vacuous' : { bar: value / most })],
  ]);
  return { ...sheet, marked: bounds.findIndex(({ id }) => id === certificate.id) };
}

/** The certificate comes first, since it alone has every cost paid. */
function boundsAsData({ bounds, certificate }: Result): Sheet {
  return sheetOf<Row>(
    [certificate, ...bounds],
    [
      ['bound', (row) => (row === certificate ? 'certificate' : row.id)],
      ['family', ({ family }) => family],
      ['subject', ({ subject }) => subject],
      ['risk', ({ risk }) => near(risk)],
      ['lower', lowerCell],
      ['value', ({ value }) => up(value)],
      ['lambda', ({ lambda }) => optional(lambda)],
    ],
  );
}

function hypothesesSheet(hypotheses: NonNullable<Result['hypotheses']>): Sheet {
  return sheetOf(hypotheses, [
    ['name', ({ name }) => name],
    ['risk', ({ risk }) => near(risk)],
    ['complexity', ({ complexity }) => near(complexity)],
    ['lower', lowerCell],
    ['value', ({ value }) => up(value)],
  ]);
}

function listing(title: string, shown: number, all: number, sheet: Sheet): Block[] {
  const more: Block[] = shown < all ? [{ text: `${title}: ${grouped(shown)} of ${grouped(all)}.`, tone: 'aside' }] : [];
  return [{ sheet }, ...more];
}

function tensorBlocks(tensors: TensorReading[], total: number): Block[] {
  const readings = [...new Set(tensors.map(({ posterior, prior }) => `posterior ${posterior}; prior ${prior}`))];
  const readingOf = ({ posterior, prior }: TensorReading) => readings.indexOf(`posterior ${posterior}; prior ${prior}`);
  const label = (index: number) => `(${index + 1})`;
  const sheet = sheetOf(tensors, [
    ['tensor', ({ name }) => name],
    ['weights', ({ weights }) => weights],
    ['KL', ({ kl }) => near(kl)],
    ['read as', (tensor) => label(readingOf(tensor))],
    ['', ({ kl }) => (total > 0 && Number.isFinite(total) ? { bar: kl / total } : null)],
  ]);
  return [{ sheet }, ...readings.map((text, index): Block => ({ text: `${label(index)} ${text}`, tone: 'aside' }))];
}

function choiceBlocks(
  { hypotheses, posterior, tensors, inputs, test, objective }: Result,
  top: number,
  digits: number,
): Block[] {
  const blocks: Block[] = tensors ? tensorBlocks(tensors, inputs.kl ?? 0) : [];
  if (hypotheses && hypotheses.length > 1 && top > 0) {
    const best = leastBy(hypotheses, ({ value }) => value, top);
    blocks.push(
      ...listing('The hypotheses with the least bounds', best.length, hypotheses.length, hypothesesSheet(best)),
    );
  }
  if (posterior && top > 0) {
    const heavy = leastBy(posterior, ({ mass }) => -mass, top).filter(({ mass }, i) => i === 0 || mass > 0);
    const sheet = sheetOf(heavy, [
      ['name', ({ name }) => name],
      ['risk', ({ risk }) => near(risk)],
      ['prior', ({ prior }) => near(prior)],
      ['posterior', ({ mass }) => near(mass)],
    ]);
    blocks.push(...listing('The hypotheses with the most posterior mass', heavy.length, posterior.length, sheet));
  }
  if (objective !== undefined) blocks.push({ text: `The regularized objective is ${rough(objective, digits)}.` });
  if (test)
    blocks.push({
      text: `On the ${counted(test.n, 'test example')}, the error rate of the weights is ${rough(test.error, digits)}, and their probit risk is ${rough(test.risk, digits)}.`,
    });
  return blocks;
}

/** `top` limits the hypotheses that are listed. */
export function resultView(result: Result, top?: number): View {
  const { hypotheses, command } = result;
  return {
    json: () => result,
    value: () => String(result.certificate.value),
    sheet() {
      if (!hypotheses || command !== 'occam') return boundsAsData(result);
      return hypothesesSheet(top === undefined ? hypotheses : leastBy(hypotheses, ({ value }) => value, top));
    },
    screen: (digits) => [
      headline(result, digits),
      ...workings(result, digits),
      { sheet: boundsOnScreen(result) },
      ...skippedBlocks(result.skipped),
      ...choiceBlocks(result, top ?? (command === 'compare' ? 0 : DEFAULT_TOP), digits),
    ],
    assumptions: result.assumptions,
    notes: result.notes,
  };
}
