/** The few SVG elements that the charts are made of. */
import type { Guess } from '../../problem/result.js';
import { escapeXml, printable } from '../escape.js';
import { cellsWide, wrap } from '../text-width.js';
import type { Scale } from './scale.js';

/** Okabe and Ito's colours, which colour-blind readers can tell apart. Their yellow is too faint on white. */
export const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000'];
export const INK = '#222222';
export const GRID = '#e3e3e3';
export const SHADE = '#ececec';
/** Where the drawing starts, below the heading. */
export const TOP = 58;

export interface Heading {
  title: string;
  /** Its n and its confidence. */
  scope: string;
  /** They are printed at its foot, since a figure is passed on without the table that shows them. */
  guesses?: readonly Guess[];
}

const LETTER_WIDTH = 7.2;
const FOOTNOTE = { margin: 12, lineHeight: 15 };

/** An upper estimate of the widest text at the charts' font size. */
export const widthOf = (texts: string[]) =>
  LETTER_WIDTH * Math.max(0, ...texts.map((text) => cellsWide(printable(text))));

type Attributes = Record<string, string | number | undefined>;
type Anchor = 'start' | 'middle' | 'end';

export function element(name: string, attributes: Attributes, content = ''): string {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${typeof value === 'number' ? Number(value.toFixed(2)) : value}"`);
  return `<${name}${written.join('')}${content ? `>${content}</${name}>` : '/>'}`;
}

export function label(text: string, x: number, y: number, anchor: Anchor, more: Attributes = {}): string {
  return element('text', { x, y, 'text-anchor': anchor, ...more }, escapeXml(text));
}

/** Text that reads upward. */
export function upright(text: string, x: number, y: number, anchor: Anchor, more: Attributes = {}): string {
  return label(text, x, y, anchor, { ...more, transform: `rotate(-90 ${x.toFixed(2)} ${y.toFixed(2)})` });
}

export function line(x1: number, y1: number, x2: number, y2: number, stroke: string, more: Attributes = {}): string {
  return element('line', { x1, y1, x2, y2, stroke, ...more });
}

export function frame(x: number, y: number, width: number, height: number): string {
  return element('rect', { x, y, width, height, fill: 'none', stroke: INK });
}

/** A line of the grid at each tick of a horizontal axis, and its label below. */
export function ticksAcross({ ticks }: Scale, toX: (value: number) => number, top: number, bottom: number): string[] {
  return ticks.flatMap(({ value, label: text }) => [
    line(toX(value), top, toX(value), bottom, GRID),
    label(text, toX(value), bottom + 17, 'middle'),
  ]);
}

function footnoteLines(guesses: readonly Guess[], width: number): string[] {
  const letters = (width - 2 * FOOTNOTE.margin) / LETTER_WIDTH;
  return guesses.flatMap(({ text }) => wrap(printable(text), letters, 'Guess: ', '').split('\n'));
}

/** A whole SVG document. It is made larger than the drawing where its heading or its guesses need that. */
export function picture(
  { title, scope, guesses = [] }: Heading,
  drawingWidth: number,
  drawingHeight: number,
  parts: string[],
): string {
  const width = Math.ceil(Math.max(drawingWidth, 1.2 * widthOf([title]) + 20, widthOf([scope]) + 20));
  const { margin, lineHeight } = FOOTNOTE;
  const footnotes = footnoteLines(guesses, width);
  const height = Math.ceil(drawingHeight + (footnotes.length > 0 ? lineHeight * footnotes.length + margin : 0));
  const root = { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox: `0 0 ${width} ${height}`, role: 'img' };
  const font = { 'font-family': 'Helvetica, Arial, sans-serif', 'font-size': 12, fill: INK };
  const content = [
    element('title', {}, escapeXml(title)),
    element('rect', { width, height, fill: '#ffffff' }),
    label(title, width / 2, 24, 'middle', { 'font-size': 14, 'font-weight': 'bold' }),
    label(scope, width / 2, 42, 'middle'),
    ...parts,
    ...footnotes.map((text, row) => label(text, margin, drawingHeight + lineHeight * (row + 1), 'start')),
  ];
  return `${element('svg', { ...root, ...font }, `\n${content.join('\n')}\n`)}\n`;
}
