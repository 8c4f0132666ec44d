import type { SyntaxNode } from 'unbash';
import type { ShellState } from './state.ts';

/** Bash evaluates a variable's text in arithmetic, subscripts and some expansions, substitutions included. */
export function evaluatesText(node: SyntaxNode, state: ShellState): boolean {
  const isText = (expression = '0'): boolean =>
    expression.includes('`') ||
    expression.includes('$(') ||
    (expression.match(/[A-Za-z_]\w*/g) ?? []).some((name) => !state.holdsNumber(name));
  switch (node.type) {
    case 'ArithmeticWord':
      return isText(node.value);
    case 'ArithmeticCommandExpansion':
      return true;
    case 'Assignment':
      return isText(node.index?.text) || (node.value.type === 'ArrayValue' && node.text.includes(']='));
    case 'Slice':
      return isText(node.offset.text) || isText(node.length?.text);
    case 'ParameterExpansion':
      return (
        node.prefix === '!' || isText(node.index?.text) || ['Transform', 'Unknown'].includes(node.operation?.type ?? '')
      );
    case 'TestUnary':
      return node.operator === '-v';
    case 'TestBinary':
      return /^-(?:eq|ne|[lg][te])$/.test(node.operator) && (isText(node.left.text) || isText(node.right.text));
    default:
      return false;
  }
}
