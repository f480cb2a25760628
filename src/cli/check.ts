import { Checker } from '../commands/check.js';
import { checkAll, checkFiles } from '../commands/check-files.js';
import { REPORTED, reportedIn, typedIn } from '../commands/claims.js';
import type { CheckResult } from '../problem/check-result.js';
import { flag, usage, words } from '../problem/errors.js';
import { checkView } from '../report/check-view.js';
import type { Call, Runner } from './call.js';
import { printView } from './output.js';
import { PROGRESS } from './progress.js';

function checked({ fields, settings, words: paths, typed }: Call): Promise<CheckResult> {
  const given = REPORTED.find((name) => settings[name] !== undefined);
  if (given && paths.length > 0)
    usage(
      words`${flag(given)} checks one claim from flags, so it cannot go with a file of claims.`,
      'Give one of them.',
    );
  if (paths.length > 0) return checkFiles(paths, fields, typed, settings, PROGRESS);
  if (!given) usage(words`check needs a file of claims, or ${flag('reported')} with the inputs as flags.`);
  const { text, ...reported } = reportedIn(settings, (field) => ({ field }));
  const claim = { name: 'claim', ...reported, fields, typed: { ...typedIn(typed), reported: text } };
  return checkAll([claim], new Checker({ noGuess: fields.noGuess }, {}, settings), PROGRESS);
}

export const run: Runner = async (call) => {
  const result = await checked(call);
  await printView(checkView(result, call.settings.strict === true), call.settings);
  return result.passed;
};
