/** Arithmetic in flags. mathjs parses it, and the tree is walked against a short list: nothing is ever `evaluate`d. */
import type { BigNumber, FunctionNode, MathNode, OperatorNode } from 'mathjs';
import { decimal, parse } from './parser.js';

const FUNCTIONS = new Map<string, (x: BigNumber) => BigNumber>([
  ['ln', (x) => x.ln()],
  ['log2', (x) => x.log(2)],
  ['log10', (x) => x.log(10)],
  ['exp', (x) => x.exp()],
  ['sqrt', (x) => x.sqrt()],
]);

const OPERATORS = new Map<string, (left: BigNumber, right: BigNumber) => BigNumber>([
  ['add', (left, right) => left.plus(right)],
  ['subtract', (left, right) => left.minus(right)],
  ['multiply', (left, right) => left.times(right)],
  ['divide', (left, right) => left.div(right)],
  ['pow', (left, right) => left.pow(right)],
  ['unaryMinus', (left) => left.neg()],
  ['unaryPlus', (left) => left],
]);

const ALLOWED = 'Allowed are numbers, + - * / ^, brackets, ln, log2, log10, exp, sqrt, pi and e.';

type Compiled = (n: number) => BigNumber;
type AnyNode = MathNode & { value?: BigNumber | number; name: string; content: MathNode; args?: MathNode[] };

function compileSymbol(name: string, allowsN: boolean): Compiled {
  if (name === 'pi') return () => decimal(-1).acos();
  if (name === 'e') return () => decimal(1).exp();
  if (name === 'n' && allowsN) return decimal;
  throw new SyntaxError(`is not a number: ${name} is unknown. ${ALLOWED}`);
}

function compileNode(node: MathNode, allowsN: boolean): Compiled {
  const { value, name, content, args = [] } = node as AnyNode;
  // The 100 behind a % sign is the one constant that comes as a plain number.
  const constant = typeof value === 'number' ? decimal(value) : value;
  if (node.type === 'ConstantNode' && constant?.isFinite?.()) return () => constant;
  if (node.type === 'ParenthesisNode') return compileNode(content, allowsN);
  if (node.type === 'SymbolNode') return compileSymbol(name, allowsN);
  const isCall = node.type === 'FunctionNode';
  const called = isCall ? (node as FunctionNode).fn.name : (node as OperatorNode).fn;
  if (called === 'log') throw new SyntaxError('has log, which could mean any base. Write ln, log2 or log10.');
  const operation = isCall ? args.length === 1 && FUNCTIONS.get(called) : OPERATORS.get(called);
  if (!operation)
    throw new SyntaxError(
      `uses ${isCall ? `${called} with ${args.length} argument(s)` : 'a form'} that is not allowed. ${ALLOWED}`,
    );
  // 1/2n means 1/(2n) to some and n/2 to others.
  const [first, second] = args as OperatorNode[];
  if (called === 'divide' ? second.implicit : (node as OperatorNode).implicit && (first.fn as string) === 'divide')
    throw new SyntaxError('could be read in two ways. Write out * and the brackets.');
  // mathjs turns a + 5% into a + a·5%, with one node for both a. That is a + 0.05 only where a is 1.
  if (second?.args?.[0] === first && String(first) !== '1')
    throw new SyntaxError('could mean percentage points, or a share of what comes before. Write decimals.');
  const [left, right = left] = args.map((arg) => compileNode(arg, allowsN));
  return args.length === 1 ? (n) => operation(left(n), decimal(0)) : (n) => operation(left(n), right(n));
}

/** Throws a SyntaxError, or for an infinite value a RangeError, whose message continues a sentence about the expression. */
export function compile(expression: string, allowsN: boolean): (n?: number) => string {
  if (expression.length > 200) throw new SyntaxError('is longer than 200 characters.');
  if (/[^\w\s.,+\-*/^()%]|\b0[xob]|%\s*[\w(]/i.test(expression)) throw new SyntaxError(`is not a number. ${ALLOWED}`);
  let tree: MathNode;
  try {
    tree = parse(expression.replace(/(?<=\d)_(?=\d)/g, '').replaceAll('**', '^'));
  } catch {
    throw new SyntaxError(`is not a number or a valid expression. ${ALLOWED}`);
  }
  const compiled = compileNode(tree, allowsN);
  return (n) => {
    const result = compiled(n ?? 0);
    if (result.isFinite() || n !== undefined) return result.toString();
    throw new RangeError('has no finite value.');
  };
}
