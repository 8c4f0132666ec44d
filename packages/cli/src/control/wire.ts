// What the other side of `--input-format stream-json` may send.
import * as z from 'zod';

const record = z.record(z.string(), z.unknown());

const block = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('image'), source: z.object({ media_type: z.string(), data: z.string() }) }),
]);

const userMessage = z.object({
  type: z.literal('user'),
  message: z.object({
    content: z.preprocess((text) => (typeof text === 'string' ? [{ type: 'text', text }] : text), z.array(block)),
  }),
  uuid: z.string().optional(),
  priority: z.string().optional(),
  client_composed: z.boolean().optional(),
  shouldQuery: z.boolean().optional(),
});
export type UserLine = z.infer<typeof userMessage>;

export const lineSchema = z.discriminatedUnion('type', [
  userMessage,
  z.object({
    type: z.literal('control_request'),
    request_id: z.string(),
    request: z.looseObject({ subtype: z.string() }),
  }),
  z.object({
    type: z.literal('control_response'),
    response: z.object({
      request_id: z.string(),
      subtype: z.string(),
      response: record.nullish(),
      error: z.string().optional(),
    }),
  }),
  z.object({ type: z.enum(['keep_alive', 'control_cancel_request']) }),
]);

const hookMatcher = z.object({
  matcher: z.string().nullish(),
  hookCallbackIds: z.array(z.string()),
  timeout: z.number().nullish(),
});

export const initializeSchema = z
  .object({
    hooks: z.record(z.string(), z.array(hookMatcher)).nullable(),
    sdkMcpServers: z.array(z.string()),
    mcpServers: z.record(z.string(), record),
    jsonSchema: record,
    systemPrompt: z.array(z.string()),
    appendSystemPrompt: z.string(),
    agents: record,
    title: z.string(),
    settings: record,
    disallowedTools: z.array(z.string()),
    additionalDirectories: z.array(z.string()),
    plugins: z.array(z.object({ path: z.string() })),
  })
  .partial();
export type Initialize = z.infer<typeof initializeSchema>;

/** Fields of `initialize` that would change or limit what the agent does, so that going on without them is wrong. */
export const NOT_HONOURED = [
  'managedSettings',
  'toolAliases',
  'skills',
  'planModeInstructions',
  'appendSubagentSystemPrompt',
];

export const requestSchema = z.discriminatedUnion('subtype', [
  z.object({ subtype: z.literal('interrupt'), cancel_queued: z.boolean().optional() }),
  z.object({ subtype: z.literal('set_model'), model: z.string().nullish() }),
  z.object({ subtype: z.literal('set_permission_mode'), mode: z.string() }),
  z.object({ subtype: z.literal('rewind_files'), user_message_id: z.string(), dry_run: z.boolean().optional() }),
  z.object({ subtype: z.literal('mcp_message'), server_name: z.string(), message: record }),
  z.object({ subtype: z.enum(['mcp_status', 'end_session']) }),
]);

export const permissionSchema = z.discriminatedUnion('behavior', [
  z.object({
    behavior: z.literal('allow'),
    updatedInput: record.nullish(),
    updatedPermissions: z
      .array(
        z.looseObject({
          type: z.string(),
          behavior: z.string().optional(),
          mode: z.string().optional(),
          destination: z.string().optional(),
        }),
      )
      .nullish(),
  }),
  z.object({ behavior: z.literal('deny'), message: z.string().optional(), interrupt: z.boolean().optional() }),
]);
