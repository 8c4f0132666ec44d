import { externalKind, type ModelRequest, UserError } from '@tongs/foundation';
import { EventBus } from '@tongs/foundation/events';
import { openTree } from '@tongs/foundation/project';
import type { Workspace } from '@tongs/foundation/settings';
import { ConversationStore, openDatabase } from '@tongs/foundation/storage';
import { Steering } from '../loop/steering.ts';
import type { AgentOptions } from '../options.ts';
import { parseSlashCommand } from '../session/slash.ts';
import { Questions } from '../thread/questions.ts';
import { requestOf } from '../thread/runner.ts';
import { startHost } from './start.ts';

/** The same workspace on a database in memory, which holds a copy of the conversation to resume. */
function inMemory(workspace: Workspace, resume: string | undefined): Workspace {
  const database = openDatabase(':memory:');
  const { tree } = openTree(database, workspace.tree, workspace);
  const conversations = new ConversationStore(database, tree);
  if (resume) {
    const stored = workspace.conversations;
    const copy = conversations.create();
    for (const [, entry] of stored.open(stored.find(resume === 'latest' ? undefined : resume)).entries())
      copy.append(entry);
    conversations.release(copy.id);
  }
  return { ...workspace, tree, database, conversations };
}

/** Takes a real agent's steps up to its request, and stops before sending it. */
export async function previewRequest(text: string, real: Workspace, options: AgentOptions): Promise<ModelRequest> {
  const events = new EventBus();
  events.subscribe((event) => event.type === 'notice' && real.warn(event.text));
  const lifetime = new AbortController();
  const host = await startHost({
    options: { ...options, resume: options.resume && 'latest' },
    preview: inMemory(real, options.resume),
    events,
    questions: new Questions(events, false),
    steering: new Steering(),
    lifetime: lifetime.signal,
  });
  try {
    const { main, runner, extensions } = host;
    const { signal } = lifetime;
    const slash = await parseSlashCommand(text, extensions, signal);
    const attachments = await slash?.command.preview?.(slash.args, { scope: main, signal });
    if (slash && !attachments) {
      throw new UserError(`/${slash.command.name} does more than send a message, so it has no preview.`);
    }
    if (externalKind(main.definition)) {
      throw new UserError(`${main.definition.id} is an external agent, which writes its own prompt.`);
    }
    const refusal = await runner.beginRequest(main, { text, attachments }, signal);
    if (refusal) throw new UserError(refusal);
    await runner.prepare(main);
    runner.logNotes(main);
    return requestOf(main);
  } finally {
    lifetime.abort();
    await host.close();
  }
}
