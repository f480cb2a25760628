// `npm start` runs an example. `npm start -- ARGS` runs any command, from the folder where it was typed.
const EXAMPLE = 'holdout --n 1000 --errors 50';

const QUESTION = `A model made 50 errors on 1,000 test examples. How high could its true error
rate, or risk, be?

$ pacbound ${EXAMPLE}`;

const NEXT_STEPS = `
The first sentence is the answer, and the table sets it beside looser bounds.
To go on:
  npm start -- --help               which command answers your question
  npm start -- simulate selection   watch a bound hold, and a mistake fail
  docs/tutorial.md                  the ideas, one command at a time`;

if (process.argv.length > 2) process.chdir(process.env.INIT_CWD ?? '.');
else {
  console.log(QUESTION);
  process.argv.push(...EXAMPLE.split(' '));
  process.once('exit', (status) => {
    if (status === 0) console.log(NEXT_STEPS);
  });
}
await import('../bin/pacbound.cjs');
