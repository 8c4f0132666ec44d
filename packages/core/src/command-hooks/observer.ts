import { type AgentEvent, type AgentScope, MAIN_AGENT } from '@tongs/foundation';
import type { HookDispatcher } from './dispatcher.ts';
import { viewOf } from './tool-views.ts';

/** Fires the events that only inform, and that nothing waits for. */
export function observe(hooks: HookDispatcher, main: AgentScope): (event: AgentEvent) => void {
  let model = main.model.name;
  const notify = (type: string, message: string): void =>
    hooks.fireInBackground('Notification', { notification_type: type, title: 'tongs', message }, main, type);
  return (event) => {
    if (event.type === 'question') {
      const { kind, title } = event.question;
      if (kind === 'permission') notify('permission_prompt', `tongs needs your permission: ${title}`);
      else notify('elicitation_dialog', `tongs has a question: ${title}`);
    } else if (event.type === 'tool_denied') {
      const { call, reason } = event;
      const view = viewOf(call, main.cwd);
      hooks.fireInBackground('PermissionDenied', { ...view, tool_use_id: call.id, reason }, main, view.tool_name);
    } else if (event.type === 'run_end' && event.agent === MAIN_AGENT) {
      const { outcome, text, turns } = event.result;
      if (outcome === 'failed')
        hooks.fireInBackground('StopFailure', { error: 'unknown', error_details: text }, main, 'unknown');
      if (turns > 0 && main.attended) notify('idle_prompt', 'tongs is waiting for your input');
    } else if (event.type === 'status' && main.model.name !== model) {
      hooks.fireInBackground(
        'PostModelSwitch',
        { from_model: model, to_model: main.model.name },
        main,
        main.model.name,
      );
      model = main.model.name;
    }
  };
}
