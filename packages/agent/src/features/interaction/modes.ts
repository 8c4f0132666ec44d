import type { Choice, PermissionMode } from '@tongs/foundation';

/** `bypassPermissions` is never one key away. */
export const MODE_CHOICES = [
  { value: 'default', label: 'default', detail: 'ask before edits and commands' },
  { value: 'acceptEdits', label: 'acceptEdits', detail: 'edit freely, ask before commands' },
  { value: 'auto', label: 'auto', detail: 'edit freely, run commands in the sandbox' },
  { value: 'plan', label: 'plan', detail: 'only read, and present a plan' },
] satisfies (Choice & { value: PermissionMode })[];
