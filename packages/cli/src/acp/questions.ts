// The agent's questions as permission requests, the one kind of question that every editor can ask.
import type { PermissionOption, RequestPermissionRequest } from '@agentclientprotocol/sdk';
import type { ChoiceQuestion, PermissionAnswer, PermissionQuestion } from '@tongs/foundation';
import { kindOf, previewContent, textContent } from './updates.ts';

type Request = Omit<RequestPermissionRequest, 'sessionId'>;

export function permissionRequest(
  { callId, tool, title, reason, preview, offer, everywhere }: PermissionQuestion,
  cwd: string,
): Request {
  const lasting: PermissionOption[] = [
    { optionId: 'session', name: `Allow ${offer} in this session`, kind: 'allow_always' },
    { optionId: 'always', name: `Always allow ${offer}`, kind: 'allow_always' },
  ];
  if (everywhere)
    lasting.push({ optionId: 'everywhere', name: `Allow ${offer} in every project`, kind: 'allow_always' });
  const content = [...(preview ? previewContent(preview, cwd) : []), textContent(reason)];
  return {
    toolCall: { toolCallId: callId, title, kind: kindOf(tool), content },
    options: [
      { optionId: 'once', name: 'Allow', kind: 'allow_once' },
      ...(offer ? lasting : []),
      { optionId: 'deny', name: 'Reject', kind: 'reject_once' },
    ],
  };
}

export function permissionAnswer(optionId: string | undefined): PermissionAnswer {
  if (optionId === 'everywhere') return { decision: 'always', everywhere: true };
  return { decision: (['once', 'session', 'always'] as const).find((known) => known === optionId) ?? 'deny' };
}

export function choiceRequest({ title, body, choices }: ChoiceQuestion, toolCallId: string): Request {
  return {
    toolCall: { toolCallId, title, kind: 'other', content: body ? [textContent(body)] : [] },
    options: [
      ...choices.map(({ value, label }) => ({ optionId: value, name: label, kind: 'allow_once' as const })),
      { optionId: `dismiss-${toolCallId}`, name: 'Dismiss', kind: 'reject_once' },
    ],
  };
}
