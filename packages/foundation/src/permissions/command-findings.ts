import { existsSync } from 'node:fs';
import { analyse, type SimpleCommand } from '../commands/index.ts';
import type { Access } from '../contracts/tool.ts';
import { type CommandContext, HANDED_NAME, isWrite, unknownPath, usedPath } from './command-paths.ts';
import { allows, fixedWords, isLine, mayRestrict, restricts } from './command-rules.ts';
import { allowing, type Finding, MAX_SHOWN, type Offer, quoted, strictest } from './finding.ts';
import { judgeGit } from './git-commands.ts';
import { exactRule, type Rule } from './rule.ts';

/** Its words are the same whatever code it is fed, so an approval of them would cover all code. */
const RUNS_ITS_INPUT = /(?:^|[ /])(?:node|python[\d.]*|ruby|perl|php|(?:ba|da|z)?sh)(?: -[\w=-]*)*$/;

function exactOffer(tool: string, text: string, offered = true): Offer {
  const short = text.length <= MAX_SHOWN && !text.includes('\n');
  return { rule: exactRule(tool, text), label: offered && short ? text : undefined };
}

/** The findings for each simple command of a line, and for each path that they name. */
export async function commandFindings(
  { command: line, cwd, outsideSandbox }: Extract<Access, { kind: 'command' }>,
  context: CommandContext,
  foreignShell?: string,
): Promise<Finding[]> {
  const { tree, userHome } = context.zones.folders;
  const { commands, ...analysis } = analyse(line, { cwd, root: tree.root, userHome });
  const opaque = foreignShell ? `tongs cannot parse the language of ${foreignShell}` : analysis.opaque;
  const rules = context.rules.filter(({ tool }) => tool === 'bash' || tool === 'unsandboxed');
  const bashRules = rules.filter(({ tool }) => tool === 'bash');
  const wholeLine = allowing(rules, (rule) => isLine(rule, line));
  const lineOffer = exactOffer('Bash', line);
  const onlyReads = commands.every(({ risk }) => risk === 'safe');
  // Names that a listing prints lie in folders that were judged. Text that the line makes up can name any file.
  const namesAreListed =
    commands.some(({ prints }) => prints === 'names') && !commands.some(({ prints }) => prints === 'anything');

  const named = commands.flatMap((each) => [each.cwd ?? [], ...each.paths.map(({ path }) => path ?? [])].flat());
  const created = commands.flatMap(({ paths }) =>
    paths.flatMap(({ use, path }) => (path && isWrite(use) && !existsSync(path) ? path : [])),
  );
  const findings: Finding[] = [{ ...lineFinding(line, opaque, context.rules, outsideSandbox), named }];
  for (const written of new Map(
    commands.map((each) => [`${each.written}\0${each.cwd}\0${each.wrapper}`, each]),
  ).values()) {
    // As in `git ls-files | xargs rg x`. Should a name be a flag after all, the sandbox lets it change nothing.
    const takesNames =
      written.safeIfNames &&
      namesAreListed &&
      written.args.every(({ known, value }) => known || HANDED_NAME.test(value)) &&
      !allowing(rules, (rule) => allows(rule, written));
    const { digs, whyHost, ...ofGit } = written.args[0]?.value === 'git' ? await judgeGit(written, context) : {};
    const command: SimpleCommand = { ...written, ...ofGit, ...(takesNames ? { risk: 'safe' } : {}) };
    const finding = programFinding(command, outsideSandbox ? rules : bashRules, rules);
    if (whyHost) finding.whyHost = `${finding.subject} ${whyHost}.`;
    if (digs) {
      finding.guard = `${finding.subject} could show secret or denied files that were committed.`;
      finding.allowed = finding.offer = undefined;
    }
    if (written.args[0]?.known === false) {
      finding.exposure = () => `Which program ${finding.subject} starts is known only when it runs.`;
      finding.offer = finding.releaseOffer = undefined;
    }
    if (takesNames) finding.exposure = () => `What ${finding.subject} is given is known only when it runs.`;
    if (command.risk === 'dangerous' && !finding.allowed && !digs) {
      const { undoable, sentence } = await (await import('./undoable.ts')).stakesOf(command, context);
      Object.assign(finding, { undoable, guard: finding.guard + sentence });
    }
    if (outsideSandbox && onlyReads && command.args.length && !command.wrapper) finding.kind = 'command';
    findings.push(finding);
    for (const use of command.paths) {
      const found = use.path
        ? usedPath({ ...use, isNew: created.includes(use.path) }, use.path, command, context)
        : unknownPath(use, command, namesAreListed, context);
      if (!found) continue;
      const naming = allowing(rules, (rule) => allows(rule, command) && fixedWords(rule).includes(use.word));
      const everything = found.guard ? undefined : allowing(bashRules, ({ pattern }) => pattern === undefined);
      findings.push({
        ...found,
        allowed: found.allowed ?? naming ?? everything,
        exposure: naming ? undefined : found.exposure,
      });
    }
  }
  const released = wholeLine?.tool === 'unsandboxed' ? wholeLine : undefined;
  return findings.map((finding) =>
    wholeLine
      ? { ...finding, allowed: wholeLine, released: finding.released ?? released, exposure: undefined }
      : { ...finding, offer: finding.offer ?? lineOffer },
  );
}

/** A rule may also describe the line as a whole, as `curl * | sh` does. */
function lineFinding(line: string, opaque: string | undefined, rules: Rule[], outsideSandbox = false): Finding {
  const whole: SimpleCommand = {
    args: [],
    text: line.trim(),
    written: line.trim(),
    risk: 'safe',
    signature: [],
    paths: [],
  };
  const applies = ({ tool }: Rule): boolean => tool === 'bash' || (outsideSandbox && tool === 'unsandboxed');
  const restricted = strictest(rules, (rule) => applies(rule) && restricts(rule, whole));
  const subject = quoted(line);
  if (!opaque) return { subject, kind: 'read', risk: 'safe', readOnly: true, restricted };
  return {
    subject,
    kind: 'command',
    risk: 'unknown',
    readOnly: false,
    restricted,
    suspected: strictest(rules, applies),
    guard: `The command is not understood: ${opaque}.`,
    // It can do no more than a script.
    undoable: true,
    offer: exactOffer('Bash', line, false),
    releaseOffer: exactOffer('Unsandboxed', line, false),
  };
}

function programFinding(command: SimpleCommand, restrictions: Rule[], rules: Rule[]): Finding {
  const { risk, why, stem, text, wrapper, needsHost, standsAlone } = command;
  const subject = quoted(command.written);
  const guarded = risk === 'dangerous' || risk === 'forbidden';
  const offerFor = (tool: string): Offer =>
    stem && !guarded
      ? { rule: `${tool}(${stem} *)`, label: `${stem} *` }
      : exactOffer(tool, text, !guarded && !RUNS_ITS_INPUT.test(text));
  const released = allowing(rules, (rule) => (standsAlone || rule.tool === 'unsandboxed') && allows(rule, command));
  return {
    subject,
    kind: risk === 'safe' || wrapper ? 'read' : 'command',
    risk,
    readOnly: risk === 'safe',
    restricted: strictest(restrictions, (rule) => restricts(rule, command)),
    suspected: wrapper ? undefined : strictest(restrictions, (rule) => mayRestrict(rule, command)),
    guard: guarded ? `${subject} ${why}.` : undefined,
    allowed: allowing(rules, (rule) => allows(rule, command)),
    released,
    needsHost: needsHost && !wrapper,
    offer: offerFor('Bash'),
    releaseOffer: offerFor(needsHost && standsAlone ? 'Bash' : 'Unsandboxed'),
  };
}
