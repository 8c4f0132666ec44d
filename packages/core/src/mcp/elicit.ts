import type { ElicitRequest, ElicitResult } from '@modelcontextprotocol/client';
import type { Ask } from '@tongs/foundation';

type Value = NonNullable<ElicitResult['content']>[string];

interface Field {
  type: string;
  title?: string;
  description?: string;
  default?: Value;
  enum?: string[];
  oneOf?: { const: string; title: string }[];
}

const YES_NO = [
  { value: 'true', label: 'Yes' },
  { value: 'false', label: 'No' },
];

/** Puts a server's form to the person, one field at a time. */
export async function fillForm(
  server: string,
  { params }: ElicitRequest,
  ask: Ask,
  signal: AbortSignal,
): Promise<ElicitResult> {
  if (!('requestedSchema' in params)) return { action: 'decline' };
  const choices = [
    { value: 'accept', label: 'Answer' },
    { value: 'decline', label: 'Decline' },
  ];
  const title = `The MCP server "${server}" asks`;
  const action = await ask({ kind: 'choice', title, body: params.message, choices }, signal);
  if (action !== 'accept') return { action: action ? 'decline' : 'cancel' };

  const content: Record<string, Value> = {};
  for (const [name, field] of Object.entries<Field>(params.requestedSchema.properties)) {
    const required = params.requestedSchema.required?.includes(name);
    while (!(name in content)) {
      const answer = await askFor(name, field, ask, signal);
      if (answer === undefined) return { action: 'cancel' };
      const value = answer === '' ? field.default : typed(answer, field.type);
      if (value !== undefined) content[name] = value;
      else if (answer === '' && !required) break;
    }
  }
  return { action: 'accept', content };
}

function askFor(name: string, field: Field, ask: Ask, signal: AbortSignal): Promise<string | undefined> {
  const title = [field.title ?? name, field.description].filter(Boolean).join(': ');
  const initial = field.default?.toString();
  const choices =
    field.type === 'boolean'
      ? YES_NO
      : (field.oneOf?.map((option) => ({ value: option.const, label: option.title })) ??
        field.enum?.map((value) => ({ value, label: value })));
  return ask(choices ? { kind: 'choice', title, choices, initial } : { kind: 'text', title, initial }, signal);
}

function typed(answer: string, type: string): Value | undefined {
  if (type === 'boolean') return answer === 'true';
  if (type === 'array') return answer.split(',').map((item) => item.trim());
  if (type === 'string') return answer;
  return (type === 'integer' ? Number.isInteger : Number.isFinite)(Number(answer)) ? Number(answer) : undefined;
}
