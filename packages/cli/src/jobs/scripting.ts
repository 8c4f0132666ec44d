// `tongs jobs send` and `tongs jobs wait`.
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '@tongs/foundation';
import { isUnfinished, stateOf } from '@tongs/foundation/jobs';
import { Gate } from '@tongs/foundation/waiting';
import { noticeFor } from '../headless/notices.ts';
import { print, printError, printJson } from '../terminal/print.ts';
import { jobNamed } from './adopt.ts';
import { connectTo } from './connection.ts';
import type { JobHome } from './home.ts';

const POLL_MS = 50;

/** Resolves when the message is stored, where a kill cannot lose it. */
export async function sendTo(home: JobHome, given: string, text: string, tell: (text: string) => void): Promise<void> {
  const { id } = await jobNamed(home, given);
  const taken = new Gate();
  const connection = await connectTo(home, id, (message) => {
    if (message.type === 'question') tell(asking(id, message.question.title));
    if (message.type === 'masked') taken.open();
  });
  connection.send({ type: 'prompt', text });
  // Commands are carried out in order, so the answer to this one comes after the message has been dealt with.
  connection.send({ type: 'get_masked', text: '' });
  await Promise.race([taken.opened, connection.lost]).finally(connection.close);
}

const asking = (id: string, title: string): string =>
  `Job ${id} waits for an answer (${title}). Give it with: tongs attach ${id}`;

/** Prints and exits as `-p` would have. */
export async function waitFor({ jobs }: JobHome, id: string, asJson: boolean): Promise<void> {
  let told: string | undefined;
  let job = jobs.get(id);
  for (; job && isUnfinished(stateOf(job)); job = jobs.get(id)) {
    if (job.state === 'waiting' && told !== job.doing) printError(`notice: ${asking(id, job.doing)}`);
    told = job.doing;
    await sleep(POLL_MS);
  }
  // It may have written its result and gone between the two looks.
  job = jobs.get(id);
  if (!job) throw new UserError(`Job ${id} has been dropped.`);
  if (isUnfinished(job.state))
    throw new UserError(`Job ${id} was interrupted. It goes on with \`tongs attach ${id}\` or \`tongs jobs send\`.`);
  if (!job.result) return;
  const { run, json, remarks } = job.result;
  for (const line of remarks.flatMap((event) => noticeFor(event) ?? [])) if (!line.endsWith(run.text)) printError(line);
  if (asJson) printJson(json);
  if (run.outcome !== 'done') throw new UserError(run.text);
  if (!asJson && json.structured_output !== undefined) printJson(json.structured_output);
  else if (!asJson && run.text) print(run.text);
  if (run.unmet) throw new UserError(run.unmet);
}
