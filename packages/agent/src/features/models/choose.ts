import { EFFORTS, type Effort, type HookContext, UserError } from '@tongs/foundation';
import { formatCount, formatPrice } from '@tongs/foundation/usage';
import type { ListedModel } from '@tongs/provider/gateway';

/** Resolves to a model's name, or to nothing if the person picks none. */
export function pickModel(models: ListedModel[], { scope, signal }: HookContext): Promise<string | undefined> {
  const choices = models
    .filter((model) => model.available)
    .map(({ name, contextWindow, price }) => ({
      value: name,
      label: name,
      detail: `${formatCount(contextWindow)} tokens, ${price ? `${formatPrice(price)} per million` : 'price unknown'}`,
    }));
  const initial = scope.model.name;
  if (!choices.some(({ value }) => value === initial))
    choices.unshift({ value: initial, label: initial, detail: 'in use' });
  return scope.ask({ kind: 'choice', title: 'Model', choices, initial, filterable: true, freeText: true }, signal);
}

export type EffortChoice = Effort | 'default';

const LEVELS: EffortChoice[] = ['default', ...EFFORTS];

/** The level in `args`, else the one that the person picks. */
export async function chooseEffort(args: string, { scope, signal }: HookContext): Promise<EffortChoice | undefined> {
  const choices = LEVELS.map((value) => ({ value, label: value }));
  const initial = scope.effort ?? 'default';
  const given = args || (await scope.ask({ kind: 'choice', title: 'Reasoning effort', choices, initial }, signal));
  const level = LEVELS.find((known) => known === given?.toLowerCase());
  if (given && !level) throw new UserError(`There is no effort "${given}". Choose one of ${LEVELS.join(', ')}.`);
  return level;
}
