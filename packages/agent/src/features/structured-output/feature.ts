import type { Feature } from '../../host/host.ts';

export const structuredOutput: Feature = async ({ options: { jsonSchema }, text }) =>
  jsonSchema ? (await import('./answers.ts')).structuredAnswers(jsonSchema, text) : {};
