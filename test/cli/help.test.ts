import { expect, test } from 'vitest';
import { flagsOf } from '../../src/cli/help.ts';
import { COMMANDS } from '../../src/commands/list.ts';
import { run } from '../support/run.ts';

test('help leads from a question to a command', () => {
  const help = run('--help').stdout;
  expect(help).toMatch(/I have a test set +pacbound holdout/);
  expect(help).toMatch(/Which of these models are the best\? +pacbound rank/);
  expect(help).toContain('holdout [files...]');
});

test('help starts with the common flags', () => {
  expect(run('pac-bayes --help').stdout).toMatch(/\n\nCommon:\n {2}--n .*\n( .*\n)* {2}--kl /);
});

test('where flags come in sections, the common ones are few', () => {
  for (const command of COMMANDS) {
    const flags = flagsOf(command);
    const common = flags.filter(({ section }) => section === 'Common');
    if (common.length < flags.length) expect(common.length, command.name).toBeLessThanOrEqual(10);
  }
});

test("a command may reword a flag's help", () => {
  expect(run('simulate --help').stdout).toMatch(/--risk <q> +the true risk/);
});
