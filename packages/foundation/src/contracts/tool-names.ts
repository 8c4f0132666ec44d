/** Claude Code's spelling of the tools that both have. */
const CLAUDE_NAMES: Record<string, string> = {
  bash: 'Bash',
  read: 'Read',
  write: 'Write',
  edit: 'Edit',
  glob: 'Glob',
  grep: 'Grep',
  web_fetch: 'WebFetch',
  web_search: 'WebSearch',
  agent: 'Agent',
  todo: 'TodoWrite',
  skill: 'Skill',
  lsp: 'LSP',
  ask_user: 'AskUserQuestion',
  present_plan: 'ExitPlanMode',
};

/** Stored conversations and users' rules hold these names. Some vendors reserve them. */
export const FORMER_TOOL_NAMES = new Map([['tool_search', 'find_tools']]);

export const CLAUDE_TOOL_NAMES = Object.values(CLAUDE_NAMES);

const OWN_NAMES = new Map([
  ...Object.entries(CLAUDE_NAMES).map(([own, claude]) => [claude.toLowerCase(), own] as const),
  ...FORMER_TOOL_NAMES,
  ['task', 'agent'],
  ['multiedit', 'edit'],
]);

export const claudeToolName = (name: string): string =>
  Object.hasOwn(CLAUDE_NAMES, name) ? (CLAUDE_NAMES[name] as string) : name;

/** tongs's spelling of a tool that is named in either. */
export const ownToolName = (name: string): string => OWN_NAMES.get(name.toLowerCase()) ?? name;

/** In a rule or a list of tools, these two names also stand for the other tools that edit files. */
export const isEditing = (ownName: string): boolean => ownName === 'edit' || ownName === 'write';
