import * as z from 'zod';
import { problemsOf, UserError } from '../contracts/errors.ts';
import { ownModeName, PERMISSION_MODES } from '../contracts/guards.ts';
import { planLimitsSchema } from '../plan-limits/index.ts';
import { hooksSchema } from './hooks.ts';
import { keysSchema } from './keys.ts';
import { modelSettings } from './models.ts';
import { withSandboxRules } from './sandbox-rules.ts';
import { checkRepeatedKeys, refuseStrayRules } from './slips.ts';
import { nearestName } from './spelling.ts';
import { takeUnknownKeys } from './unknown-keys.ts';

const rules = z.array(z.string());

const disable = z.literal('disable');

const permissions = z
  .object({
    allow: rules.describe('Rules for calls that run unasked.'),
    ask: rules.describe('Rules for calls that always ask.'),
    deny: rules.describe('Rules for calls that are refused in every mode.'),
    defaultMode: z
      .preprocess(ownModeName, z.enum(PERMISSION_MODES))
      .describe('The permission mode at start. Default: default.'),
    additionalDirectories: z.array(z.string()).describe('Folders that count as part of the project.'),
    disableBypassPermissionsMode: disable.describe('Turns that mode off.'),
    disableAutoMode: disable.describe('Turns that mode off.'),
  })
  .partial();

const network = z
  .object({
    allowedDomains: z.array(z.string().min(1)).describe('Each is an allow rule Network(HOST). Default: none.'),
    deniedDomains: z.array(z.string().min(1)).describe('Each is a deny rule Network(HOST). Default: none.'),
  })
  .partial();

const sandbox = z
  .object({
    writable: z.array(z.string()).describe('More folders that sandboxed commands may write. Default: none.'),
    network,
  })
  .partial();

const container = z
  .object({
    image: z.string().min(1).describe('The image that the container executor runs. No default.'),
    engine: z.string().min(1).describe('docker, podman, or the path of either. Default: the first that answers.'),
    network: z.boolean().describe('Whether the container can reach the network. Default: false.'),
  })
  .partial();

const languageServer = z
  .strictObject({
    command: z.string().min(1).describe("The program, as a name or a path. Default: the built-in server's."),
    args: z.array(z.string()).describe('Its arguments. Default: those of the built-in server, or none with a command.'),
    extensions: z.array(z.string().min(1)).describe("The endings of its files. Default: the built-in server's."),
    languageId: z.string().min(1).describe("What the server calls the language. Default: the server's name."),
    initializationOptions: z.json().describe('Sent when the server starts. Default: none.'),
    settings: z.json().describe('What the server gets when it asks for its configuration. Default: none.'),
    timeoutSeconds: z
      .number()
      .positive()
      .max(3600)
      .describe('How long it may leave a request unanswered. Default: 30.'),
    disabled: z.boolean().describe('Whether it never starts. Default: false.'),
  })
  .partial();

/** Every key is optional. Its default stands in its description, and beside the code that reads it. */
export const settingsSchema = z
  .object({
    model: z.string().describe('The model, as PROVIDER/ID. Default: picked from the keys present.'),
    smallModel: z.string().describe('A cheaper model for summaries and sub-agents. Default: the main model.'),
    reviewModel: z.string().describe('The model that /review runs on. Default: the main model.'),
    plan: planLimitsSchema,
    maxSubAgents: z.int().min(1).describe('How many sub-agents run at once. Default: 4.'),
    ...modelSettings,
    maxContext: z
      .int()
      .min(1000)
      .describe("The most tokens that a request may hold. Default: the model's first price step, or its window."),

    permissions,
    env: z
      .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
      .describe('Variables for commands, hooks and servers. Your own ones also set up providers. Default: none.'),
    passEnv: z
      .array(z.string())
      .describe(
        'The variables with a provider key or another secret that commands may see, also in the sandbox. Default: none.',
      ),

    hooks: hooksSchema.describe("Commands that run on the agent's events, in Claude Code's form. Default: none."),
    webSearch: z
      .object({
        engine: z.enum(['brave', 'tavily', 'searxng']).describe("The search engine. Default: the provider's own."),
        url: z.url().describe("A SearXNG server, or another endpoint for Brave or Tavily. Default: the engine's own."),
        apiKey: z.string().describe("The engine's key. Default: BRAVE_API_KEY or TAVILY_API_KEY."),
      })
      .partial(),

    languageServers: z
      .record(z.string(), languageServer)
      .describe('More language servers by name, or changes to typescript, python, go, rust and c. Default: none.'),

    undoStoreMegabytes: z
      .int()
      .min(1)
      .describe('The size past which the oldest checkpoints are dropped. Default: 2000.'),

    shell: z.string().min(1).describe('The shell that runs commands, as a name or a path. Default: bash, else sh.'),
    executor: z
      .enum(['local', 'sandbox', 'container'])
      .describe('Where all commands run. Default: in the sandbox if they run unasked, else on this machine.'),
    sandbox,
    container,

    // Each server is checked on its own, so that a broken one stops no other.
    mcpServers: z.record(z.string(), z.unknown()).describe('MCP servers by name, as in .mcp.json. Default: none.'),
    disabledMcpjsonServers: z.array(z.string()).describe('The servers of .mcp.json that stay off. Default: none.'),

    theme: z.enum(['auto', 'dark', 'light']).describe('The colours of the terminal interface. Default: auto.'),
    keys: keysSchema.describe('Other keys for what the terminal interface does. Default: see each.'),
  })
  .partial();

const serverList = z.array(
  z.object({ serverName: z.string(), serverCommand: z.array(z.string()), serverUrl: z.string() }).partial(),
);

const paths = z.array(z.string().min(1));

/** With Claude Code's lists of paths, which become rules. */
const guardedSandbox = sandbox.extend({
  filesystem: z.object({ denyRead: paths, denyWrite: paths }).partial().optional(),
});

const managedSandbox = guardedSandbox
  .omit({ writable: true })
  .extend({
    enabled: z.boolean(),
    allowUnsandboxedCommands: z.boolean(),
    network: network.extend({ allowManagedDomainsOnly: z.boolean(), strictAllowlist: z.boolean() }).partial(),
  })
  .partial();

/** Claude Code's restrictions, which any file can hold. */
const switches = z
  .object({
    disableAllHooks: z.boolean(),
    disableAutoMode: disable,
    disableSkillShellExecution: z.boolean(),
    deniedMcpServers: serverList,
  })
  .partial();

/** The same, and what only the administrator's files can say. */
const managedSchema = switches
  .extend({
    allowManagedPermissionRulesOnly: z.boolean(),
    allowManagedHooksOnly: z.boolean(),
    allowedHttpHookUrls: z.array(z.string()),
    httpHookAllowedEnvVars: z.array(z.string()),
    allowedMcpServers: serverList,
    availableModels: z.array(z.string()),
    availableModelsMatch: z.string(),
    deniedModels: z.array(z.string()),
    allowedProviders: z.array(z.string()),
    forceLoginMethod: z.string(),
    forceLoginOrgUUID: z.union([z.string(), z.array(z.string())]),
    strictKnownMarketplaces: z.array(z.unknown()),
    blockedMarketplaces: z.array(z.unknown()),
    enabledPlugins: z.record(z.string(), z.unknown()),
    disableSideloadFlags: z.boolean(),
    strictPluginOnlyCustomization: z.union([z.boolean(), z.array(z.string())]),
    sandbox: managedSandbox,
  })
  .partial();

export type Settings = z.infer<typeof settingsSchema> & z.infer<typeof managedSchema>;

export const settingsFileSchema = settingsSchema.extend({
  $schema: z.string().describe('The JSON schema, for editors. `tongs schema` prints it.').optional(),
});

/** Claude Code's other keys, such as `model`, mean something else there. */
const claudeFileSchema = settingsSchema
  .pick({
    permissions: true,
    hooks: true,
    env: true,
    apiKeyHelper: true,
    disabledMcpjsonServers: true,
  })
  .extend({ sandbox: guardedSandbox.omit({ writable: true }).optional() });

/** Unknown keys are left out. */
export function parseSettings(
  data: unknown,
  schema: z.ZodType<Settings> = settingsSchema,
): { settings: Settings } | { problems: string[] } {
  const known = structuredClone(data);
  takeUnknownKeys(schema, known);
  const parsed = schema.safeParse(known);
  return parsed.success ? { settings: parsed.data } : { problems: problemsOf(parsed.error) };
}

/** Claude Code's ways to approve the servers of `.mcp.json`. Here, trusting the project does that. */
const APPROVALS = ['enabledMcpjsonServers', 'enableAllProjectMcpServers'];

/** Restrictions of Claude Code that tongs has no counterpart for. */
const NOT_ENFORCED =
  /^(?:sandbox\.(?:credentials|filesystem\.allowManaged)|permissions\.|strict|policyHelper|\w+EffortLevel$)/;

interface SettingsFile {
  path: string;
  text: string;
  claude: boolean;
  managed: boolean;
  warn(text: string): void;
}

export async function settingsOfFile(
  data: unknown,
  { path, text, claude, managed, warn }: SettingsFile,
): Promise<Settings> {
  checkRepeatedKeys(text, path, warn);
  const own = settingsFileSchema.extend({ sandbox: guardedSandbox.optional() });
  const schema = (claude ? claudeFileSchema : own).extend((managed ? managedSchema : switches).shape);
  for (const unknown of takeUnknownKeys(schema, data)) {
    const key = unknown.path.join('.');
    if (APPROVALS.includes(key)) continue;
    refuseStrayRules(unknown, path);
    const nearest = nearestName(unknown.path.at(-1) ?? '', unknown.known);
    const advice = nearest ? `Did you mean "${nearest}"?` : `The keys there are ${unknown.known.join(', ')}.`;
    if (managed && NOT_ENFORCED.test(key)) warn(`${path}: tongs does not enforce "${key}".`);
    // Claude Code has keys of its own, so in its files only a near miss is a mistake.
    else if (!claude || (nearest && !/^(?:allowManaged|managed)[A-Z]/.test(key)))
      warn(`${path}: the unknown key "${key}" is ignored. ${advice}`);
  }
  const parsed = parseSettings(data, schema);
  if ('settings' in parsed) {
    // It is for editors, and would make a project need trust.
    const { $schema: _, ...settings } = parsed.settings as Settings & { $schema?: string };
    return withSandboxRules(settings);
  }
  throw new UserError(`${path} has invalid settings. Fix or remove them:\n  ${parsed.problems.join('\n  ')}`);
}
