import { type AgentEvent, MAIN_AGENT, type Question, type Status } from '@tongs/foundation';

const OUTPUT_CHARACTERS = 64_000;
const MAX_REMARKS = 20;

/** The fewest events that, after the log, show a newcomer what those who were there all along see. */
export class Snapshot {
  readonly status: Partial<Status> = {};
  remarks: AgentEvent[] = [];
  /** By agent and by what they are about, in the order in which they began. */
  readonly #live = new Map<string, AgentEvent>();

  get events(): AgentEvent[] {
    return [{ type: 'status', status: this.status, agent: MAIN_AGENT }, ...this.remarks, ...this.#live.values()];
  }

  get question(): Question | undefined {
    for (const event of this.#live.values()) if (event.type === 'question') return event.question;
    return undefined;
  }

  take(event: AgentEvent): void {
    const live = this.#live;
    const key = (about: string): string => `${event.agent} ${about}`;
    const forget = (prefix: string): void => {
      for (const known of live.keys()) if (known.startsWith(key(prefix))) live.delete(known);
    };
    const textOf = (about: string): string => {
      const known = live.get(key(about));
      return known && 'text' in known ? (known.text ?? '') : '';
    };
    switch (event.type) {
      case 'status':
        if (event.agent === MAIN_AGENT) Object.assign(this.status, event.status);
        break;
      case 'conversation':
        live.set('conversation', event);
        break;
      case 'run_start':
        live.set(key('run'), event);
        break;
      case 'run_end':
        forget('');
        break;
      case 'user_message':
        if (event.agent === MAIN_AGENT) this.remarks = [];
        break;
      case 'delta': {
        const about = `reply ${event.channel}`;
        live.delete(key('reply retry'));
        live.set(key(about), { ...event, text: textOf(about) + event.text });
        break;
      }
      case 'retry':
        live.set(key('reply retry'), event);
        break;
      case 'reply_restart':
        forget('reply');
        break;
      case 'reply':
        forget('reply');
        live.set(key('reply'), event);
        break;
      case 'tool_start':
        live.set(key(`call ${event.call.id} `), event);
        break;
      case 'tool_output': {
        const about = `call ${event.callId} output`;
        live.set(key(about), { ...event, text: (textOf(about) + event.text).slice(-OUTPUT_CHARACTERS) });
        break;
      }
      case 'tool_end':
        forget(`call ${event.message.callId} `);
        break;
      case 'question':
        live.set(event.id, event);
        break;
      case 'question_closed':
        live.delete(event.id);
        break;
      case 'progress':
        if (event.text) live.set(`progress ${event.id}`, event);
        else live.delete(`progress ${event.id}`);
        break;
      case 'notice':
      case 'output':
        this.remarks = [...this.remarks.slice(1 - MAX_REMARKS), event];
        break;
    }
  }
}
