/** Each script is tried in its own shell. */
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { folderWith, refusal, run } from '../support/run.ts';

/** Calls the function as bash would. Bash makes a word of each `=`, and completes only what follows it. */
function bashSession(line, words = line.split(/ |(?==)|(?<==)/)) {
  const typed = words.at(-1) === '=' ? '' : words.at(-1);
  return `. ./script; COMP_LINE='${line}' COMP_POINT=${line.length} COMP_CWORD=${words.length - 1}
    COMP_WORDS=('${words.join("' '")}'); _pacbound pacbound '${typed}' '${words.at(-2)}'; echo "\${COMPREPLY[@]}"`;
}

const SESSIONS = {
  bash: bashSession,
  fish: (line) => `source script; complete -C "${line}"`,
  // zsh completes only on a terminal, so it gets one, and prints the line after a tab.
  zsh: (line) => `zmodload zsh/zpty; zpty z zsh -fi
    zpty -w z 'autoload compinit; compinit -uD; . ./script; pacbound() { echo "got $* end" }; echo rea"dy"'; zpty -r z out '*ready*'
    zpty -w z "${line}"$'\\t'; zpty -r z out '*got* end*'; echo $out; zpty -d z`,
};

for (const [shell, session] of Object.entries(SESSIONS))
  test.skipIf(spawnSync(shell, ['--version']).error)(`${shell} completes commands, flags and values`, () => {
    const cwd = folderWith({ script: run(`completion ${shell}`).stdout });
    const offered = (line) =>
      spawnSync(shell, ['-c', session(`pacbound ${line}`)], { cwd, encoding: 'utf8', timeout: 20_000 }).stdout;
    expect(offered('sam')).toContain('sample-size');
    expect(offered('holdout --fail')).toContain('--fail-above');
    expect(offered('holdout --format mark')).toContain('markdown');
    expect(offered('occam --layout su')).toContain('summary');
    expect(offered('explain vac')).toContain('vacuous');
    expect(offered('holdout --format=js')).toContain('json');
    expect(offered('holdout --n=5 --format=mark')).toContain('markdown');
    // Here occam names a bound, so the flags of the command occam are not on offer.
    expect(offered('explain occam --hypo')).not.toContain('--hypotheses');
    expect(offered('compare --bound catoni --inverse')).not.toContain('--inverse-temperature');
  });

test.skipIf(spawnSync('bash', ['--version']).error)('bash keeps the flag where it does not split words at =', () => {
  const cwd = folderWith({ script: run('completion bash').stdout });
  const line = 'pacbound holdout --format=js';
  const { stdout } = spawnSync('bash', ['-c', bashSession(line, line.split(' '))], { cwd, encoding: 'utf8' });
  expect(stdout).toBe('--format=json\n');
});

test('another shell is refused', () => {
  expect(refusal('completion tcsh')).toContain('bash, zsh or fish');
});
