/** A sheet as CSV or Markdown, and blocks as Markdown, a line at a time. */
import { escapeCsv, escapeMarkdown, inert } from './escape.js';
import { type Block, numericColumns, type Paragraph, type Sheet, type SheetCell, sheetText } from './view.js';

export function* csvLines({ columns, rows }: Sheet): Generator<string> {
  const line = (cells: SheetCell[]) =>
    `${cells.map((cell) => (typeof cell === 'string' ? escapeCsv(cell) : sheetText(cell))).join(',')}\n`;
  yield line(columns);
  for (const row of rows) yield line(row);
}

function* markdownLines(sheet: Sheet, digits: number, caption?: string): Generator<string> {
  if (caption) yield `Table: ${escapeMarkdown(caption)}\n\n`;
  const line = (cells: SheetCell[]) =>
    `| ${cells.map((cell) => escapeMarkdown(sheetText(cell, digits))).join(' | ')} |\n`;
  yield line(sheet.columns);
  yield line(numericColumns(sheet).map((numeric) => (numeric ? '--:' : ':--')));
  for (const row of sheet.rows) yield line(row);
}

function markdownParagraph({ text, tone, label }: Paragraph): string {
  const escaped = escapeMarkdown(text).replaceAll('\u00a0', ' ');
  if (label) return `> **${label}** ${escaped}\n`;
  return tone === 'answer' || tone === 'warning' ? `**${escaped}**\n` : `${escaped}\n`;
}

/** The caption goes above the first sheet. */
export function* markdownDocument(blocks: Block[], digits: number, caption?: string): Generator<string> {
  const firstSheet = blocks.find((block) => 'sheet' in block);
  for (const [index, block] of blocks.entries()) {
    if (index > 0) yield '\n';
    if ('sheet' in block) yield* markdownLines(block.sheet, digits, block === firstSheet ? caption : undefined);
    else if ('text' in block) yield markdownParagraph(block);
    else if ('code' in block) yield `\`\`\`\n${block.code.map(inert).join('\n')}\n\`\`\`\n`;
    else if ('items' in block)
      yield `${escapeMarkdown(block.heading)}\n\n${block.items.map((item) => `- ${escapeMarkdown(item)}\n`).join('')}`;
  }
}
