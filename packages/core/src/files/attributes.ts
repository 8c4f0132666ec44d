import { createRequire } from 'node:module';

/** Extended attributes by name, in base64. On Linux, a file's ACL is one of them. */
export type Attributes = Record<string, string>;

/** The system derives these from a file's content, and drops them itself when that changes. */
const OF_CONTENT = /^security\.(capability|ima|evm)$/;
/** The labels that the system gives every file, and that say nothing of who changed it. */
export const LABEL = /^(security|trusted|com\.apple)\./;

let addon: typeof import('@napi-rs/xattr') | undefined;

function xattr(): NonNullable<typeof addon> {
  addon ??= createRequire(import.meta.url)('@napi-rs/xattr') as NonNullable<typeof addon>;
  return addon;
}

function namesOf(path: string): string[] {
  const { listAttributesSync } = xattr();
  try {
    return listAttributesSync(path).filter((name) => !OF_CONTENT.test(name));
  } catch {
    // The file has gone, or its file system has no attributes.
    return [];
  }
}

/** Nothing if there are none. */
export function attributesOf(path: string, wanted: (name: string) => boolean = () => true): Attributes | undefined {
  const names = namesOf(path).filter(wanted).sort();
  if (!names.length) return undefined;
  return Object.fromEntries(
    names.map((name) => [name, xattr().getAttributeSync(path, name)?.toString('base64') ?? '']),
  );
}

/** Leaves the file with just these, and its labels. What it inherited from its folder's default ACL goes too. */
export function setAttributes(path: string, attributes: Attributes = {}): void {
  const old = attributesOf(path) ?? {};
  // The ACL comes last, since it may take away the right to set the others.
  const wanted = Object.entries(attributes).sort(([a], [b]) => Number(/^system/.test(a)) - Number(/^system/.test(b)));
  try {
    for (const name in old) if (!(name in attributes) && !LABEL.test(name)) xattr().removeAttributeSync(path, name);
    for (const [name, value] of wanted)
      if (old[name] !== value) xattr().setAttributeSync(path, name, Buffer.from(value, 'base64'));
  } catch (cause) {
    throw Object.assign(new Error(`its attributes cannot be kept (${cause})`), { code: 'EPERM' });
  }
}
