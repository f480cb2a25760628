/** All that one problem keeps of its losses: of each hypothesis, of each slice, or of the difference of two. */
import { flag, usage, words } from '../problem/errors.js';
import type { Fields } from '../problem/fields.js';
import type { Data, Hypotheses } from '../problem/problem.js';
import type { Metric } from '../problem/result.js';
import type { Block, BlockNeeds, LossSink } from './block.js';
import { Confusion, positiveClass } from './confusion.js';
import { BASELINE, CANDIDATE, Differences } from './differences.js';
import { histogram } from './histogram.js';
import type { Range, Statistic } from './statistic.js';
import { meanOverSlices } from './strata.js';
import { type Origin, Tally } from './tally.js';

/** The fields of the problem, and what its command wants of the losses. */
export interface Wanted extends Pick<Fields, 'maxLoss' | 'missing' | 'by' | 'macro' | 'metric' | 'positive'> {
  statistics: readonly Statistic[];
  difference?: boolean;
}

/** A tally of the losses at their most, and where some may be missing another of them at their least. */
class Ends implements LossSink {
  private readonly most: Tally;
  private readonly least: Tally | undefined;

  constructor(range: Range, { statistics, missing }: Wanted) {
    this.most = new Tally(range, statistics);
    this.least = missing ? new Tally(range, statistics) : undefined;
  }

  add(block: Block): void {
    this.most.add(block);
    this.least?.add({ ...block, values: block.least ?? block.values });
  }

  addMean(...mean: Parameters<LossSink['addMean']>): void {
    this.most.addMean(...mean);
    this.least?.addMean(...mean);
  }

  finish(origin: Origin): Hypotheses {
    const [most, least] = [this.most.finish(origin), this.least?.finish(origin)];
    return least?.risk.some((risk, h) => risk !== most.risk[h]) ? { ...most, least } : most;
  }
}

/** Hands on the first hypothesis's losses, with each slice as a hypothesis. */
function bySlice(sink: LossSink): Pick<LossSink, 'add'> {
  return {
    add({ rows, hypotheses, values, least, slices }) {
      const members = new Map<number, number[]>();
      for (let row = 0; slices && hypotheses[0] === 0 && row < rows; row++) {
        const at = row * hypotheses.length;
        if (!members.get(slices[row])?.push(at)) members.set(slices[row], [at]);
      }
      for (const [slice, cells] of members) {
        const picked = (all: Float64Array) => new Float64Array(cells.length).map((_, i) => all[cells[i]]);
        sink.add({
          rows: cells.length,
          hypotheses: [slice],
          values: picked(values),
          least: least && picked(least),
          examples: 0,
        });
      }
    },
  };
}

function toAll(first: LossSink, second: Pick<LossSink, 'add'>): LossSink {
  return {
    add(block) {
      first.add(block);
      second.add(block);
    },
    addMean: (...mean) => first.addMean(...mean),
  };
}

/** What only the reader knows, with the name of each slice if there are any. */
type SlicedOrigin = Origin & { slices?: string[] };

/** It takes blocks, and in the end gives what a problem keeps of them. */
interface Consumer {
  sink: LossSink;
  finish(origin: SlicedOrigin): Data;
}

function ofHypotheses(range: Range, wanted: Wanted): Consumer {
  const ends = new Ends(range, wanted);
  return { sink: ends, finish: (origin) => ({ hypotheses: ends.finish(origin) }) };
}

function ofSlices(range: Range, wanted: Wanted): Consumer {
  const whole = new Ends(range, { statistics: [] });
  const parts = new Ends(range, wanted);
  return {
    sink: toAll(whole, bySlice(parts)),
    finish: (origin) => ({
      hypotheses: whole.finish(origin),
      slices: origin.slices && parts.finish({ ...origin, names: origin.slices }),
    }),
  };
}

/** The names stay those of all the hypotheses, so that a command can refuse more than one. */
function ofMeanOverSlices(range: Range, wanted: Wanted): Consumer {
  const { sink, finish } = ofSlices(range, { ...wanted, statistics: [histogram] });
  return {
    sink,
    finish: (origin) => ({ hypotheses: meanOverSlices(origin.names, finish(origin).slices as Hypotheses) }),
  };
}

function ofMetric(metric: Metric, named: string | undefined): Consumer {
  const [whole, parts] = [new Confusion(), new Confusion()];
  const add = (block: Block) => {
    whole.add({ ...block, slices: undefined });
    if (block.slices) parts.add(block);
  };
  return {
    sink: { add, addMean: () => usage(words`${flag('metric')} needs the prediction on each example.`) },
    finish({ names, slices, classes = [] }) {
      const positive = positiveClass(classes, named);
      return {
        hypotheses: whole.subsets(metric, positive, names),
        slices: slices && parts.subsets(metric, positive, slices),
        details: { positive: classes[positive] },
      };
    },
  };
}

function ofLossesIn(range: Range, wanted: Wanted): Consumer {
  if (wanted.metric) return ofMetric(wanted.metric, wanted.positive);
  if (wanted.macro) return ofMeanOverSlices(range, wanted);
  return wanted.by === undefined ? ofHypotheses(range, wanted) : ofSlices(range, wanted);
}

function ofDifference(maxLoss: number, wanted: Wanted): Consumer {
  const { sink, finish } = ofLossesIn({ low: -maxLoss, high: maxLoss }, wanted);
  const differences = new Differences(sink);
  const each = new Tally({ low: 0, high: maxLoss }, []);
  return {
    sink: toAll(differences, each),
    finish(origin) {
      const { names, risk, n, errors } = each.finish(origin);
      const { wins } = differences;
      const [baseline, candidate] = [BASELINE, CANDIDATE].map((h) => ({
        name: names[h],
        risk: risk[h],
        wins: wins[h],
      }));
      // A plan for a new test is for 0-1 losses, and for all examples together.
      const toPlan = errors &&
        wanted.by === undefined && {
          difference: Math.abs(wins[CANDIDATE] - wins[BASELINE]) / n[0],
          disagreement: (wins[CANDIDATE] + wins[BASELINE]) / n[0],
        };
      return {
        ...finish({ names: ['difference'], slices: origin.slices }),
        details: { models: { baseline, candidate }, ...(toPlan && { toPlan }) },
      };
    },
  };
}

export interface Gathering extends Consumer {
  needs: BlockNeeds;
}

export function gathering(wanted: Wanted): Gathering {
  const { maxLoss = 1, statistics, difference, metric } = wanted;
  const needs = {
    aligned: difference || statistics.some(({ aligned }) => aligned),
    labels: metric !== undefined || statistics.some(({ labels }) => labels),
  };
  return { needs, ...(difference ? ofDifference(maxLoss, wanted) : ofLossesIn({ low: 0, high: maxLoss }, wanted)) };
}
