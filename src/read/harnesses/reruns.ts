/**
 * Tells a rerun of a task from another task, among logs that are read as shards. Every task numbers its examples from
 * the start, so an id alone cannot tell. A rerun that passed for another task would count each example twice.
 */
import { sharedInputsGuess, unnamedTasksGuess } from '../../problem/remarks/logs.js';
import type { Guess } from '../../problem/remarks/remark.js';

/** What the start of one shard shows. */
export interface ShardStart {
  file: string;
  task: string | undefined;
  /** The name of the field that numbers the examples of a task. */
  idField: string;
  /** Whether an example's content is part of its id, so that equal examples are merged whatever their tasks are called. */
  mergesByContent: boolean;
  /** The content of the first examples, by id. */
  contents: Map<string, string>;
}

function doubtAbout(shard: ShardStart, earlier: ShardStart): Guess | undefined {
  const sharedIds = [...shard.contents.keys()].filter((id) => earlier.contents.has(id));
  const equal = sharedIds.filter((id) => shard.contents.get(id) === earlier.contents.get(id)).length;
  const areNamed = shard.task !== undefined && earlier.task !== undefined;
  if (shard.mergesByContent && !areNamed && equal < sharedIds.length)
    return unnamedTasksGuess(shard.file, earlier.file, shard.idField);
  if (!shard.mergesByContent && shard.task !== earlier.task && equal > 0)
    return sharedInputsGuess(shard.file, earlier.file, shard.idField);
  return undefined;
}

export class Reruns {
  private readonly shards: ShardStart[] = [];
  private hasGuessed = false;
  private readonly firstHashByTask = new Map<string, string>();
  private readonly firstHashByHash = new Map<string, string>();

  /** Compares a shard with the earlier ones. One guess is enough for a whole reading, since one remedy settles them all. */
  guessesAbout(shard: ShardStart): Guess[] {
    if (this.hasGuessed) return [];
    for (const earlier of this.shards) {
      const guess = doubtAbout(shard, earlier);
      if (!guess) continue;
      this.hasGuessed = true;
      return [guess];
    }
    this.shards.push(shard);
    return [];
  }

  /** The hash that an example had where it was first met. A task that shuffles its choices has other hashes in each run. */
  firstHash(task: string | undefined, id: string, hash: string): string {
    const taskKey = task === undefined ? undefined : `${id} ${task}`;
    const inTask = taskKey === undefined ? undefined : this.firstHashByTask.get(taskKey);
    const first = inTask ?? this.firstHashByHash.get(`${id} ${hash}`) ?? hash;
    if (taskKey !== undefined) this.firstHashByTask.set(taskKey, first);
    if (first !== hash) this.firstHashByHash.set(`${id} ${hash}`, first);
    return first;
  }
}
