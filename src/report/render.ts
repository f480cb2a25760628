/** A view in a format. */
import { jsonLines } from './json.js';
import { guessBlocks, remarkBlocks } from './remarks.js';
import { type Screen, screenLines } from './terminal.js';
import type { Block, Cases, View } from './view.js';

export interface Page extends Screen {
  title?: string;
  /** Only the answer, a gate's verdict and the guesses. */
  quiet?: boolean;
}

function captionOf({ scope, caveats }: View, { title }: Page): string | undefined {
  if (!title) return undefined;
  const heading = title.replace(/\.$/, '');
  if (caveats) return `${heading}${caveats}: ${scope}.`;
  return scope ? `${heading} (${scope}).` : `${heading}.`;
}

function gateBlocks({ gate }: View, { digits }: Page): Block[] {
  return gate ? [{ text: gate.words(digits), tone: gate.passed ? 'answer' : 'warning', close: true }] : [];
}

function table(view: View, page: Page): Iterable<string> {
  const [answer, ...details] = view.screen(page.digits);
  const essentials = [answer, ...gateBlocks(view, page), ...guessBlocks(view)];
  const derivation = view.derivation?.(page.digits) ?? [];
  if (page.quiet) return screenLines([...essentials, ...derivation], page);
  const caption = captionOf(view, page);
  const heading: Block[] = caption ? [{ text: caption }] : [];
  return screenLines([...heading, ...essentials, ...details, ...remarkBlocks(view), ...derivation], page);
}

async function markdown(view: View, page: Page): Promise<Iterable<string>> {
  const { markdownDocument } = await import('./exporters.js');
  const derivation = view.derivation?.(page.digits) ?? [];
  const document = (blocks: Block[]) =>
    markdownDocument([...blocks, ...derivation], page.digits, captionOf(view, page));
  if (!view.pullRequest) return document([{ sheet: view.sheet('people') }]);
  const [answer, ...details] = view.pullRequest(page.digits);
  const firstSheet = details.findIndex((block) => 'sheet' in block);
  details.splice(Math.max(0, firstSheet), 0, ...guessBlocks(view));
  return document([answer, ...gateBlocks(view, page), ...details]);
}

type Renderer = (view: View, page: Page) => Iterable<string> | Promise<Iterable<string>>;

export const FORMATS: Record<string, Renderer> = {
  table,
  json: (view) => jsonLines(view.json()),
  value: (view) => view.value?.() ?? [],
  csv: async (view) => (await import('./exporters.js')).csvLines(view.sheet('programs')),
  markdown,
  latex: async (view, page) =>
    (await import('./latex.js')).latexLines(view.sheet('people'), page.digits, captionOf(view, page)),
  junit: async (view) => (await import('./ci.js')).junitLines(view.cases?.() as Cases, view.guesses),
  github: async (view) => (await import('./ci.js')).githubLines(view.cases?.() as Cases, view),
};

/** Whether the format puts the guesses and a gate's verdict before a reader's eyes, in words. */
export function showsWarnings(format: string, view: View): boolean {
  return format === 'table' || format === 'github' || (format === 'markdown' && view.pullRequest !== undefined);
}
