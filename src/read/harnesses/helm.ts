/** HELM's `per_instance_stats.json`: the stats of each instance, perturbation and trial, in an entry for each group of metrics. */
import { type Cell, cellText } from '../../formats/cells.js';
import type { JsonRecord, Revision } from '../../formats/json/json-table.js';
import { faultAt, flag, words } from '../../problem/errors.js';
import { severalSplitsNote } from '../../problem/remarks/logs.js';
import { quote, someOf, suggest } from '../../problem/words.js';
import { hasScoreWord } from '../names.js';
import { directionByName } from './direction.js';
import { type Harness, itemsOf, type Log, type Metric, valueAt } from './harness.js';

/** The fields that together name one request to the model. */
const REQUEST_FIELDS = ['instance_id', 'train_trial_index', 'perturbation'];

const statsOf = (record: JsonRecord) => itemsOf(record.get('stats'));
const nameOf = (stat: Cell) => cellText(valueAt(stat, 'name', 'name'));

/** Most of HELM's stats are bookkeeping, so only one that is named like a score may be one. */
function statMetric(name: string, path = `stats[name.name=${name}].mean`): Metric {
  return { name, path, direction: hasScoreWord(name) ? directionByName(name) : 'no-score' };
}

function unlistedMetric(typed: string): Metric {
  if (!/^stats[.[]/.test(typed)) return statMetric(typed);
  const name = /^stats\[name\.name=([^\]]*)\]/.exec(typed)?.[1] ?? typed;
  return statMetric(name, typed);
}

/** Leaves out the entries of other groups of metrics. A stat is missing only where no entry for the same request has it. */
function revision({ table, flags }: Log, metrics: Metric[]): Revision | undefined {
  const wanted = metrics.filter(({ path }) => path.startsWith('stats[name.name=')).map(({ name }) => name);
  if (wanted.length === 0) return undefined;
  const scoredRequests = new Set<string>();
  const unscoredEntries = new Map<string, JsonRecord>();
  const statNames = new Set<string>();
  const splits = new Set<string>();
  return {
    needs: [...REQUEST_FIELDS, 'stats[0].name.name', 'stats[0].name.split'],
    keeps(record) {
      const request = cellText(REQUEST_FIELDS.map((field) => record.get(field) ?? null));
      const stats = statsOf(record);
      const ownNames = stats.map(nameOf);
      for (const name of ownNames) statNames.add(name);
      splits.add(cellText(valueAt(stats[0], 'name', 'split')));
      if (wanted.some((name) => ownNames.includes(name))) {
        scoredRequests.add(request);
        unscoredEntries.delete(request);
        return true;
      }
      // The first stat is kept for its split, which --where may ask for.
      if (!scoredRequests.has(request) && !unscoredEntries.has(request))
        unscoredEntries.set(request, record.set('stats', stats.slice(0, 1)));
      return false;
    },
    end() {
      const unknown = wanted.find((name) => !statNames.has(name));
      if (unknown !== undefined) {
        const fault = words`it has no stat ${quote(unknown)}, which ${flag('column')} names.`;
        const remedy = `${suggest(unknown, [...statNames])} Its stats are ${someOf([...statNames], 40)}.`;
        throw faultAt({ file: table.name }, 'mismatch', fault, remedy.trim());
      }
      splits.delete('');
      if (splits.size > 1 && !flags.by && !flags.where) table.notes.push(severalSplitsNote(table.name, [...splits]));
      return [...unscoredEntries.values()];
    },
  };
}

export const helm: Harness = {
  name: 'HELM',
  matches: ({ firstRecords }) =>
    firstRecords.some((record) => record.has('instance_id') && nameOf(statsOf(record)[0]) !== ''),
  id: () => ['instance_id'],
  metrics: ({ firstRecords }) =>
    [...new Set(firstRecords.flatMap(statsOf).map(nameOf))].map((name) => statMetric(name)),
  unlistedMetric,
  aliases: { split: 'stats[0].name.split', 'perturbation.name': 'perturbation.name' },
  outcomes: [],
  repeatAdvice: () =>
    'In HELM, the trials and the perturbed copies of an instance have its id, and each scenario has the same ids.',
  revision,
};
