/** Which fields go together. A field that contradicts another, or would have no effect, is an error. */
import { anyFlag, flag, lacking, usage, words } from '../problem/errors.js';
import { FIELDS, type FieldName, type Fields, type Settings } from '../problem/fields.js';
import { givenIn, impliedBy, rivals } from '../problem/vocabulary.js';
import type { Command } from './command.js';
import { checkSteps } from './steps.js';

/** Holds each of `names` to its row of the table, among all that is `given`. */
function checkRows({ fields, settings }: Command, names: FieldName[], given: FieldName[]): void {
  const among = (list: readonly string[], known: FieldName[]) => known.filter((name) => list.includes(name));
  for (const name of names) {
    const { needs, excludes = [] } = FIELDS[name];
    const rival = given.find((other) => other !== name && rivals(name, other));
    if (rival) usage(words`${flag(name)} and ${flag(rival)} contradict each other.`, 'Give one of them.');
    for (const [others, reason] of excludes)
      for (const other of among(others, given)) usage(words`${flag(name)} cannot go with ${flag(other)}: ${reason}.`);
    if (!needs || among(needs, given).length > 0) continue;
    const wanted = (needs as FieldName[]).filter((other) => fields.includes(other) || settings.includes(other));
    if (wanted.length === 0) usage(words`${flag(name)} has no effect.`, 'Leave it out.');
    lacking(words`${flag(name)} has no effect without ${anyFlag(wanted)}.`, 'Leave it out, or add what it needs.');
  }
}

function checkImplied(fields: Fields & Settings, given: FieldName[]): void {
  for (const name of given)
    for (const [other, value] of impliedBy(name, fields[name]))
      if (fields[other] !== value)
        usage(
          words`${flag(name)} means ${flag(other)} ${String(value)}, so it cannot go with ${flag(other)} ${String(fields[other])}.`,
          'Give one of them.',
        );
}

/** Passes the fields of one problem. */
export function checkRequest(command: Command & { fits?: true }, fields: Fields): void {
  const given = givenIn(fields).filter((name) => !(command.fits && name === 'n'));
  const stray = given.find((name) => !command.fields.includes(name));
  if (stray) usage(words`${flag(stray)} has no effect on ${command.name}.`, 'Leave it out.');
  checkSteps(fields);
  checkImplied(fields, given);
  checkRows(command, given, given);
  for (const choices of command.required?.(fields) ?? [])
    if (!given.some((name) => choices.includes(name)))
      lacking(words`${command.name} needs ${choices.length > 1 ? 'one of ' : ''}${anyFlag(choices)}.`);
}

/** Passes the settings. The fields may still lack what runs or a sweep will add. */
export function checkSettings(command: Command, settings: Settings, fields: Fields): void {
  checkRows(command, givenIn(settings), [...givenIn(settings), ...givenIn(fields)]);
}
