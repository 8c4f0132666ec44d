// The files, the shell and SQLite are real. A kill is played by failing every write from some point on.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { captureNow } from '../../packages/core/src/checkpoints/capture.ts';
import { ChangeHistory } from '../../packages/core/src/checkpoints/history.ts';
import { Recorder } from '../../packages/core/src/checkpoints/recorder.ts';
import { sameState } from '../../packages/core/src/checkpoints/state.ts';
import { mergeInto } from '../../packages/core/src/worktrees/undo.ts';
import { openDatabase } from '../../packages/foundation/src/storage/database.ts';
import { makeProject } from '../support/project.mjs';
import { contentsOf } from './tree.mjs';

const ROUNDS = Number(process.env.UNDO_ROUNDS ?? 300);
const SEED = Number(process.env.UNDO_SEED ?? 19);

const disk = vi.hoisted(() => ({
  fault: undefined,
  fails(needsRoom) {
    const { fault } = this;
    if (!fault || (fault.kind === 'full' && !needsRoom) || (fault.kind === 'error' && fault.struck)) return undefined;
    if (fault.after-- > 0) return undefined;
    fault.struck = true;
    return Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
  },
}));

vi.mock('node:fs', async (original) => {
  const real = await original();
  const failing = (name, needsRoom) => [
    `${name}Sync`,
    (...args) => {
      const error = name === 'open' && args[1] === 'r' ? undefined : disk.fails(needsRoom);
      if (!error) return real[`${name}Sync`](...args);
      const isFirst = disk.fault.after === -1;
      if (name === 'writeFile' && isFirst) real.writeFileSync(args[0], args[1].slice(0, args[1].length / 2), args[2]);
      throw error;
    },
  ];
  const growing = ['writeFile', 'mkdir', 'symlink'].map((name) => failing(name, true));
  const others = ['open', 'rename', 'unlink', 'rm', 'rmdir', 'chmod', 'fchmod', 'ftruncate'].map((name) =>
    failing(name),
  );
  return { ...real, ...Object.fromEntries([...growing, ...others]) };
});

const { signal } = new AbortController();
const path = fc.constantFrom('a', 'b', 'c', 'd', 'd/a', 'd/b', 'd/e', 'd/e/a', 'data', 'data/a', 'data/e/b');
const SHELL = {
  write: (a, _, text) => `mkdir -p ${dirname(a)}; echo ${text} > ${a}`,
  append: (a, _, text) => `[ -f ${a} ] && echo ${text} >> ${a}`,
  remove: (a) => `rm -rf ${a}`,
  move: (a, b) => `mv -f ${a} ${b}`,
  copy: (a, b) => `cp -RP ${a} ${b}`,
  folder: (a) => `mkdir -p ${a}`,
  link: (a) => `rm -rf ${a}; ln -s nowhere/at/all ${a}`,
  hardLink: (a, b) => `[ -f ${a} ] && ln -f ${a} ${b}`,
  mode: (a, _, text) => `chmod ${[700, 750, 755][text % 3]} ${a}`,
};
const operation = fc.record({
  kind: fc.constantFrom('write', 'write', ...Object.keys(SHELL)),
  a: path,
  b: path,
  text: fc.nat(99_999),
});
const operations = (minLength, maxLength) => fc.array(operation, { minLength, maxLength, size: 'max' });
const round = fc.record({
  tree: operations(5, 12),
  steps: fc.array(fc.record({ by: fc.constantFrom('command', 'command', 'tool', 'merge'), does: operations(1, 6) }), {
    minLength: 1,
    maxLength: 3,
  }),
  fault: fc.record({
    during: fc.constantFrom('request', 'undo', 'redo'),
    kind: fc.constantFrom('kill', 'kill', 'full', 'error'),
    after: fc.noBias(fc.oneof(fc.nat(10), fc.nat(20), fc.nat(40))),
  }),
  overwritten: fc.option(path, { freq: 2 }),
});

const MERGE_OVER_HARD_LINK = {
  tree: [
    { kind: 'write', a: 'a', text: 1 },
    { kind: 'hardLink', a: 'a', b: 'b' },
  ],
  steps: [
    {
      by: 'merge',
      does: [
        { kind: 'remove', a: 'a' },
        { kind: 'write', a: 'a', text: 2 },
      ],
    },
  ],
  fault: { during: 'redo', kind: 'kill', after: 0 },
};

const run = (cwd, does) =>
  spawnSync('sh', ['-c', does.map(({ kind, a, b, text }) => SHELL[kind](a, b, text)).join('\n')], { cwd });

class World {
  userFiles = {};
  struck = false;

  constructor(project, database, id, fault) {
    Object.assign(this, { database, fault, root: project.path(`${id}`), key: { sessionId: `${id}`, requestId: 1 } });
    const tree = { id: 1, root: this.root, project: this.root };
    this.setting = { ...project, tree, database, settings: {}, warn() {} };
    fs.mkdirSync(this.root);
    this.restart();
  }

  restart() {
    this.recorder = new Recorder(this.setting);
    this.history = new ChangeHistory(this.recorder, this.key.sessionId, signal);
  }

  userSaves(name = `user${Object.keys(this.userFiles).length % 3}`) {
    this.userFiles[name] = `${this.userFiles[name] ?? ''}mine\n`;
    fs.writeFileSync(join(this.root, name), this.userFiles[name]);
  }

  /** All but the user's files, which must be as the user left them. */
  state() {
    const all = contentsOf(this.root);
    for (const [name, text] of Object.entries(this.userFiles)) {
      expect(all[name]?.replace(/^\d+ /, ''), name).toBe(text);
      delete all[name];
    }
    return all;
  }

  /** Resolves to whether the work was reported as done. After a fault, tongs starts anew. */
  async attempt(phase, work) {
    const fault = phase === this.fault.during && !this.struck ? this.fault : undefined;
    disk.fault = fault;
    const error = await work().then(
      () => undefined,
      (thrown) => thrown,
    );
    disk.fault = undefined;
    if (error && !fault?.struck) throw error;
    if (!fault?.struck) return true;
    this.struck = true;
    // The user comes back after the last sign of life, which counts for a second.
    this.database.run('UPDATE turns SET alive_at = ? WHERE root = ?', Date.now() - 999, this.root);
    await sleep(15);
    this.restart();
    return fault.kind === 'kill' ? undefined : !error;
  }

  async step({ by, does }) {
    if (by === 'merge') return this.merge(does);
    const [{ a, text }] = does;
    const writes = by === 'tool' ? [join(this.root, a.replaceAll('/', '-'))] : [];
    const mentions = does.flatMap((each) => [each.a, each.b]).map((name) => join(this.root, name));
    await this.attempt('request', async () => {
      const checkpoint = await this.recorder.begin(this.key, { writes, anywhere: by === 'command', mentions }, signal);
      // Without a snapshot, the sandbox lets a command change nothing.
      const sealed = by === 'command' ? this.recorder.lookout.uncovered().map((each) => each.path) : [];
      this.recorder.noteSealed(undefined, sealed);
      const ran = does.filter(() => !sealed.length && !disk.fails(true));
      if (by === 'command') run(this.root, ran);
      else if (ran.length)
        spawnSync('sh', ['-c', `echo ${text} > new && mv -T new "$0" || rm new`, writes[0]], { cwd: this.root });
      await checkpoint.end();
    });
  }

  async merge(does) {
    const copy = `${this.root}-copy`;
    await this.recorder.prepare(signal);
    spawnSync('sh', ['-c', 'rm -rf "$1"; cp -a "$0" "$1"', this.root, copy]);
    run(
      copy,
      does.filter(({ kind }) => kind !== 'hardLink'),
    );
    const wanted = Object.keys({ ...contentsOf(this.root), ...contentsOf(copy) }).flatMap((name) => {
      const [before, after] = [this.root, copy].map((root) => captureNow(join(root, name)));
      if (after.bytes) this.recorder.store.put(after.bytes);
      return sameState(before.state, after.state) ? [] : { path: name, before: before.state, after: after.state };
    });
    const [before, after] = [this.state(), contentsOf(copy)];
    for (const name in this.userFiles) delete after[name];
    const mark = `${Math.random()}`;
    const alongside = () => this.database.run('INSERT INTO grants VALUES (?, ?)', this.root, mark);
    const done = await this.attempt('request', () =>
      this.recorder.inTurn(signal, (turn) =>
        mergeInto(this.recorder, wanted, { turn, key: this.key, signal, alongside }),
      ),
    );
    await this.recorder.inTurn(signal, async () => {});
    const marked = !!this.database.get('SELECT 1 FROM grants WHERE project = ? AND rule = ?', this.root, mark);
    expect(this.state()).toEqual(marked ? after : before);
    if (done) expect(marked).toBe(true);
  }

  /** Returns false if the user has since written over one of the files, which ends the round. */
  async restore(verb, from, to, overwritten) {
    const done = await this.attempt(verb, () => this.history[verb]({}));
    const target = overwritten && join(this.root, overwritten);
    if (done === undefined && target && captureNow(target).state?.kind === 'file') {
      fs.writeFileSync(target, 'written after the crash');
      await this.recorder.inTurn(signal, async () => {});
      expect(Object.values(this.state()).join()).toContain('written after the crash');
      return false;
    }
    this.userSaves();
    await this.recorder.inTurn(signal, async () => {});
    const stands = !!this.recorder.ledger.lastUndo(this.key.sessionId) === (verb === 'undo');
    expect(this.state()).toEqual(stands ? to : from);
    if (done) expect(this.state()).toEqual(to);
    if (!stands) await this.history[verb]({});
    expect(this.state()).toEqual(to);
    return true;
  }
}

test(
  'whatever fails at whatever point, the tree is in a legal state and keeps all that the user made',
  async () => {
    const project = makeProject();
    const database = openDatabase(project.path('../tongs.db'));
    for (const method of ['run', 'get']) {
      const real = database[method].bind(database);
      database[method] = (sql, ...values) => {
        const error = /^(SELECT|BEGIN|ROLLBACK)/.test(sql) ? undefined : disk.fails(true);
        if (error) throw error;
        return real(sql, ...values);
      };
    }
    const count = { rounds: 0, faults: 0 };
    const property = fc.asyncProperty(round, async ({ tree, steps, fault, overwritten }) => {
      const world = new World(project, database, ++count.rounds, { ...fault });
      run(world.root, tree);
      world.userSaves();
      const before = world.state();
      for (const step of steps) {
        await world.step(step);
        world.userSaves();
      }
      const after = world.state();
      if (await world.restore('undo', after, before, overwritten))
        await world.restore('redo', before, after, overwritten);
      count.faults += Number(world.struck);
      if (count.rounds % 500 === 0) console.log(count);
      for (const folder of [world.root, `${world.root}-copy`]) fs.rmSync(folder, { recursive: true, force: true });
    });
    await fc.assert(property, { seed: SEED, numRuns: ROUNDS, examples: [[MERGE_OVER_HARD_LINK]], endOnFailure: true });
    database.close();
    expect(count.faults).toBeGreaterThan(ROUNDS / 3);
  },
  120_000 + ROUNDS * 1000,
);
