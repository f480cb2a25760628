/** Labelled data. Zeros are never stored, so that a pass over it costs its non-zeros. */

/** Row i holds the entries from `starts[i]` up to `starts[i + 1]`, in ascending order of their columns. */
export interface Rows {
  width: number;
  starts: Uint32Array;
  columns: Uint32Array;
  values: Float64Array;
}

export interface Examples {
  rows: Rows;
  /** For each row, its place in `classes`. */
  labels: Uint32Array;
  classes: string[];
  /** For chains, where a row is a position: the first row of each sequence, and then the number of rows. */
  sequences?: Uint32Array;
}

export function countExamples({ labels, sequences }: Examples): number {
  return sequences ? sequences.length - 1 : labels.length;
}

/** The members of the picked groups, and where each group starts among them. */
function gather(starts: Uint32Array, picked: Uint32Array): { starts: Uint32Array; members: Uint32Array } {
  const kept = new Uint32Array(picked.length + 1);
  for (const [i, group] of picked.entries()) kept[i + 1] = kept[i] + starts[group + 1] - starts[group];
  const members = new Uint32Array(kept[picked.length]);
  for (const [i, group] of picked.entries())
    for (let at = kept[i]; at < kept[i + 1]; at++) members[at] = starts[group] + at - kept[i];
  return { starts: kept, members };
}

/** `picked` is in ascending order, and counts whole sequences where there are any. */
export function pickExamples(examples: Examples, picked: Uint32Array): Examples {
  if (picked.length === countExamples(examples)) return examples;
  const { rows, labels, classes } = examples;
  const sequences = examples.sequences && gather(examples.sequences, picked);
  const keptRows = sequences?.members ?? picked;
  const { starts, members } = gather(rows.starts, keptRows);
  const values = new Float64Array(members.length);
  for (let at = 0; at < members.length; at++) values[at] = rows.values[members[at]];
  return {
    rows: { width: rows.width, starts, columns: members.map((at) => rows.columns[at]), values },
    labels: keptRows.map((row) => labels[row]),
    classes,
    sequences: sequences?.starts,
  };
}
