/** The checks of one file that need only the text of its rows: footers, and signs that rows are no separate examples. */
import type { Text } from '../../../problem/errors.js';
import { emptyExampleRows, emptyRowsGuess, renamedRepeatsGuess } from '../../../problem/remarks/reading.js';
import { roughlyMeets } from '../conditions.js';
import type { ExamplesPlan } from '../detect/plan.js';
import type { RemarkCollector } from '../remarks.js';
import { acceptsMissing, type ReadingFlags } from '../request.js';
import type { RowBlock } from '../row-block.js';
import type { Selection } from '../selection.js';
import { ExampleFooters } from './footers.js';
import type { LooseIds } from './loose-ids.js';
import { RenamedRepeatFinder } from './renamed-repeats.js';
import { type Watch, watchConstant, watchCounting } from './watches.js';

export class RowChecks {
  private readonly footers: ExampleFooters;
  private readonly watches: Watch[];
  private readonly renamedRepeats = new RenamedRepeatFinder();

  constructor(
    private readonly plan: ExamplesPlan,
    private readonly flags: ReadingFlags,
    repeatRemedy: Text,
    private readonly looseIds: LooseIds,
    private readonly remarks: RemarkCollector,
  ) {
    const { footers, constantIds, mayCountUp } = plan.roles;
    this.footers = new ExampleFooters(footers, plan.isTurned ? 'column' : 'row');
    this.watches = [
      ...constantIds.map((column) => watchConstant(column, flags.repeats ? undefined : repeatRemedy)),
      ...mayCountUp.map(({ column, isStep }) => watchCounting(column, isStep)),
    ];
  }

  follow(block: RowBlock, selection: Selection): void {
    const { file, roles } = this.plan;
    const { looseId } = roles;
    this.footers.follow(block, (row, column) => this.isExcludedByName(block.texts(column).text(row), column));
    for (const { column, follow } of this.watches) follow(selection, block.texts(column));
    if (looseId) this.looseIds.follow(file, looseId, selection, block.texts(looseId.column), block.rowsBefore === 0);
    if (selection.ids) this.renamedRepeats.follow(selection, selection.ids);
  }

  /** `isId` tells whether the file has an id. */
  finish(emptyRowsPassedOver: number, isId: (text: string) => boolean): void {
    const { flags, remarks } = this;
    const { file } = this.plan;
    this.footers.finish();
    if (emptyRowsPassedOver > 0) {
      remarks.note(emptyExampleRows(file, emptyRowsPassedOver, flags.missing !== undefined));
      if (!acceptsMissing(flags)) remarks.guess(emptyRowsGuess(file, emptyRowsPassedOver));
    }
    const renamed = flags.repeats === 'independent' ? undefined : this.renamedRepeats.find(isId);
    if (renamed) remarks.guess(renamedRepeatsGuess(file, renamed));
  }

  /** With `--where id!=mean`, the user has seen the footer and removed it. */
  private isExcludedByName(name: string, column: number): boolean {
    const { conditions } = this.plan.roles;
    const { where = [] } = this.flags;
    return where.some((condition, i) => conditions[i].column === column && !roughlyMeets(name, condition));
  }
}
