/** All that one problem keeps of its losses: of each hypothesis, of each slice, or of the difference of two. */
import type { Fields } from '../problem/fields.js';
import type { Data, Hypotheses } from '../problem/problem.js';
import type { Block, BlockNeeds, LossSink } from './block.js';
import { BASELINE, CANDIDATE, Differences } from './differences.js';
import type { Range, Statistic } from './statistic.js';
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

export interface Gathering {
  sink: LossSink;
  needs: BlockNeeds;
  /** It takes the names of the slices too, if there are any. */
  finish(origin: Origin & { slices?: string[] }): Data;
}

export function gathering(wanted: Wanted): Gathering {
  const { maxLoss = 1, statistics, difference, metric } = wanted;
  const sliced = wanted.by !== undefined;
  const needs = {
    aligned: difference || statistics.some(({ aligned }) => aligned),
    labels: metric !== undefined || statistics.some(({ labels }) => labels),
  };
  const range = { low: difference ? -maxLoss : 0, high: maxLoss };
  const whole = new Ends(range, sliced ? { maxLoss, statistics: [] } : wanted);
  const parts = new Ends(range, wanted);
  const sink = sliced ? toAll(whole, bySlice(parts)) : whole;
  const finish = (origin: Origin & { slices?: string[] }): Data => ({
    hypotheses: whole.finish(origin),
    slices: origin.slices && parts.finish({ ...origin, names: origin.slices }),
  });
  if (!difference) return { sink, needs, finish };
  const differences = new Differences(sink);
  const each = new Tally({ low: 0, high: maxLoss }, []);
  return {
    sink: toAll(differences, each),
    needs,
    finish(origin) {
      const { names, risk } = each.finish(origin);
      const [baseline, candidate] = [BASELINE, CANDIDATE].map((h) => ({
        name: names[h],
        risk: risk[h],
        wins: differences.wins[h],
      }));
      return {
        ...finish({ names: ['difference'], slices: origin.slices }),
        details: { models: { baseline, candidate } },
      };
    },
  };
}
