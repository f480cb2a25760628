/** `--steps`: the splits of δ, the terms of the certificate's formula, and that formula with their numbers put in. */
import type { Bound, Evidence, Term } from '../bounds/bound.js';
import { boundNamed } from '../bounds/catalogue.js';
import { evidenceOf, isVacuousOutright, natsFor } from '../engine/evaluate.js';
import type { BudgetEntry, Result } from '../problem/result.js';
import { grouped, quote } from '../problem/words.js';
import { rangeOf } from '../statistics/statistic.js';
import { rough, SPENT_ON, splitText } from './sentences.js';
import { METRIC_NAMES, measured, rangeText, type Units } from './units.js';
import { aside, type Block, figureText, klFigure, near, up } from './view.js';

/** The logarithm in which a formula has δ, such as ln(2√n/δ). Its value is the `nats` that the bound is given. */
const LOG_TERM = /ln\((?:[^()]|\([^()]*\))*δ\)/;

/** A formula may use these without naming them, as a sum over the losses does. */
const ALWAYS_LISTED = ['n', 'q', 'δ'];

const GLOSSES = {
  'kl⁺': 'kl⁺(q, b) is the largest p with kl(q‖p) ≤ b',
  'kl⁻': 'kl⁻(q, b) is the smallest p with kl(q‖p) ≤ b',
};

const shareOf = ({ delta, splits = [] }: BudgetEntry) => splits.reduce((share, { ways }) => share / ways, delta);

function budgetLines({ id, delta, splits = [] }: BudgetEntry, digits: number): string[] {
  const symbol = id === 'bound' ? 'δ' : 'δ′';
  const lines = [`${symbol} = ${delta} for the ${SPENT_ON[id]}`];
  let share = delta;
  for (const split of splits) {
    share /= split.ways;
    lines.push(`divided by ${splitText(split)}: ${symbol} = ${rough(share, digits)}`);
  }
  return lines;
}

function riskMeaning({ inputs, certificate }: Result, digits: number): string {
  const { low, high } = rangeOf(inputs);
  const risk = rough(inputs.risk, digits);
  if (inputs.metric) return `the share of errors among the examples that count for ${METRIC_NAMES[inputs.metric]}`;
  if (inputs.difference !== undefined) return `the mean difference ${risk}, mapped from [${low}, ${high}] to [0, 1]`;
  const scaled = high === 1 ? '' : `, divided by ${high}`;
  if (inputs.mcDelta !== undefined) return `the estimated risk ${risk}, raised to its bound at δ′${scaled}`;
  return `${certificate.subject === 'vote' ? "the members' mean risk" : 'the empirical risk'}${scaled}`;
}

/** The symbols that any formula may use without declaring them. */
function commonTerms(result: Result, bound: Bound, evidence: Evidence, nats: number, digits: number): Term[] {
  const { n, risk, cost, errors, lambda } = evidence;
  const [logTerm] = LOG_TERM.exec(bound.formula) ?? [];
  const terms = [
    { symbol: 'n', meaning: 'the number of examples', value: n },
    { symbol: '(n − 1)', meaning: 'one less than that', value: n - 1 },
    { symbol: 'q', meaning: riskMeaning(result, digits), value: risk },
    { symbol: 'K', meaning: 'the KL of the posterior from the prior, in nats', value: klFigure(cost).value },
    { symbol: 'c', meaning: 'the complexity of the hypothesis, in nats', value: cost },
    { symbol: 'λ', meaning: 'the value at which the bound is taken', value: lambda },
    { symbol: 'δ', meaning: 'the chance of failure that this bound gets', value: shareOf(result.budget[0]) },
  ];
  if (errors !== undefined) terms.push({ symbol: 'k', meaning: 'the number of errors', value: errors });
  if (logTerm) terms.push({ symbol: logTerm, meaning: 'the price of the confidence, in nats', value: nats });
  return terms;
}

const asPattern = (symbol: string) => symbol.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/**
 * Puts each term's number in place of its symbol, and adds the terms that it met to `used`. Symbols that stand side by
 * side, as in 2qB, are a product. A letter inside a word, as the n of "ln", is no symbol.
 */
function withNumbers(formula: string, terms: Map<string, Term>, used: Set<Term>, digits: number): string {
  const longestFirst = [...terms.keys()].sort((one, other) => other.length - one.length);
  const symbol = longestFirst.map(asPattern).join('|');
  const product = new RegExp(`(?<![\\p{L}_])(?:${symbol})+(?![\\p{L}_₊₋′])`, 'gu');
  return formula.replace(product, (symbols, at: number) => {
    const factors = (symbols.match(new RegExp(symbol, 'gu')) ?? []).map((name) => {
      const term = terms.get(name) as Term;
      used.add(term);
      const text = Number.isInteger(term.value) ? String(term.value) : figureText(near(term.value), digits);
      return term.value < 0 ? `(${text})` : text;
    });
    return `${/[\d)]/.test(formula[at - 1] ?? '') ? '·' : ''}${factors.join('·')}`;
  });
}

/** The formula's lines with their numbers, and the terms in them. A formula may end in ", with b = …", which defines b. */
function workedFormula(formula: string, allTerms: Term[], raw: number, digits: number) {
  const terms = new Map(allTerms.map((term) => [term.symbol, term]));
  const used = new Set<Term>();
  const [main, ...definitions] = formula.split(/,? (?:with|and) (?=\p{L} = )/u);
  const lines: string[] = [];
  for (const definition of definitions) {
    const [name, expression] = definition.split(' = ');
    const value = terms.get(name)?.value;
    if (value === undefined) continue;
    lines.push(`${definition} = ${withNumbers(expression, terms, used, digits)} = ${rough(value, digits)}`);
  }
  // Where a formula takes the least over a symbol, that symbol's term is the best value, so nothing is left to choose.
  const atBest = main.replace(/the least over \S+ of /, '');
  lines.push(main, `= ${withNumbers(atBest, terms, used, digits)}`, `= ${figureText(up(raw), digits)}`);
  return { lines, terms: [...terms.values()].filter((term) => used.has(term) || ALWAYS_LISTED.includes(term.symbol)) };
}

/** What is done to the formula's value to give the certificate. */
function closingText(result: Result, raw: number, units: Units, digits: number): string {
  const { inputs, certificate } = result;
  const { low, high } = rangeOf(inputs);
  const sentences: string[] = [];
  if (raw > 1) sentences.push('That is more than any loss, so it is cut to 1.');
  if (inputs.metric === 'f1')
    sentences.push(`Call that u. Then 1 − F1 is at most u/(2 − u) = ${figureText(up(certificate.value), digits)}.`);
  else if (inputs.metric) sentences.push(`That bounds 1 − ${METRIC_NAMES[inputs.metric]}.`);
  if (low !== 0 || high !== 1)
    sentences.push(`Mapped back to [${low}, ${high}], it is ${figureText(up(certificate.value), digits)}.`);
  if (inputs.scoreRange && inputs.difference === undefined)
    sentences.push(`A score is ${inputs.scoreRange[1]} less its loss.`);
  sentences.push(
    `So the ${measured(certificate, units)} is ${rangeText({ value: certificate.value }, units, digits)}.`,
  );
  return sentences.join(' ');
}

export function derivation(result: Result, units: Units, digits: number): Block[] {
  const { certificate, inputs, budget } = result;
  const bound = boundNamed(certificate.id);
  const evidence = { ...evidenceOf(inputs), lambda: certificate.lambda ?? 1 };
  const where = certificate.slice === undefined ? '' : ` on the slice ${quote(certificate.slice)}`;
  const opening: Block[] = [
    { text: `The steps of ${bound.id}${where}`, tone: 'answer' },
    { text: '1. Share out the chance of failure.' },
    { code: budget.flatMap((entry) => budgetLines(entry, digits)) },
  ];
  if (isVacuousOutright(bound, evidence))
    return [...opening, { text: `2. No formula is needed. The bound is vacuous: ${certificate.cause}.` }];
  const nats = natsFor(bound, inputs);
  const raw = bound.upper(evidence, nats);
  const allTerms = [...commonTerms(result, bound, evidence, nats, digits), ...(bound.terms?.(evidence, nats) ?? [])];
  const { lines, terms } = workedFormula(bound.formula, allTerms, raw, digits);
  const valueText = (value: number) => (Number.isSafeInteger(value) ? grouped(value) : figureText(near(value), digits));
  const glosses = Object.entries(GLOSSES).flatMap(([name, gloss]) => (bound.formula.includes(name) ? [gloss] : []));
  return [
    ...opening,
    { text: '2. Work out each term.' },
    { code: terms.map(({ symbol, meaning, value }) => `${symbol} = ${valueText(value)}: ${meaning}`) },
    { text: `3. Put them into the formula.${glosses.length > 0 ? ` Here ${glosses.join(', and ')}.` : ''}` },
    { code: lines },
    ...(bound.conditions ? [aside(`Conditions: ${bound.conditions}`)] : []),
    { text: closingText(result, raw, units, digits) },
  ];
}
