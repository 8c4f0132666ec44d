export type { Spend } from './attempt.ts';
export { requestTokens } from './attempt.ts';
export { chosenCloud } from './claude-code.ts';
export { Endpoints, NoModelError } from './endpoints.ts';
export { ModelGateway } from './gateway.ts';
export { type ListedModel, Router } from './router.ts';
