import { symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TABLE } from '../../packages/foundation/src/commands/table/index.ts';
import { makeJudge } from './judge.mjs';

const lines = (strings) => strings.raw[0].replaceAll('´', '`').replaceAll('$\\{', '${');

test('every example in the table of commands has the risk that it stands under', async () => {
  const { bash } = makeJudge();
  const wrong = [];
  for (const { names, examples } of TABLE) {
    expect(Object.keys(examples), names).not.toEqual([]);
    for (const [expected, commands] of Object.entries(examples)) {
      for (const command of commands) {
        const { risk } = await bash(command);
        if (risk !== expected) wrong.push(`${command}: ${risk}, not ${expected}`);
      }
    }
  }
  expect(wrong).toEqual([]);
});

test.each([true, false])('everyday commands that only read never ask (sandbox: %s)', async (sandbox) => {
  const everyday = lines`
    ls "a; b"
    ls -la && pwd; echo done
    ls -la .env
    cat .env.example
    cat src/*.ts | wc -l
    cat src/{a,b}.ts 2>/dev/null || echo missing
    head -50 a | tail -n +3 | sort | uniq -c | sort -rn
    cd src && git log | wc -l
    cd src && cat ../a
    (cd src; ls) && cat a
    git status --short && git diff --stat 2>&1 | head
    git log --format='%h %s' --since="2 weeks ago" -n 5 -- src
    git show HEAD:src/a.ts
    git diff main...HEAD -- '*.ts'
    git branch --show-current
    git stash list
    git --version
    git -c color.ui=never log -1
    GIT_PAGER=cat git log
    LC_ALL=C sort a
    FOO=1 ls
    grep -rn "git push" src
    grep -c '.env' a
    grep -E '^/api/(a|b)$' a
    rg -n 'foo|bar'
    rg --files | head
    find . -type f -name '*.ts' | head -20
    find src \( -name a -o -name b \) -print0 | xargs -0 wc -l
    for f in src/*.ts; do echo "== $f"; head -3 "$f"; done
    for i in {1..3}; do echo $i; done
    for ((i = 0; i < 3; i++)); do echo $i; done
    n=0; while read -r line; do n=$((n + 1)); done < a; echo $n
    if [ -f a ]; then cat a; else echo no; fi
    [[ -d src && -n "$USER" ]] && ls src
    D=src; ls $D; cat "$D/a.ts"
    echo "$(pwd) $HOME $PATH $? $((1 + 2))"
    cat "$(pwd)/a"
    cd "$(git rev-parse --show-toplevel)" && ls
    diff <(sort a) <(sort package.json)
    sed -n '1,40p' src/a.ts
    sed -E 's/[[:space:]]+$//' a
    awk '/a|b/ { print $2 }' a
    cut -d/ -f1 a
    tr '/' '_' < a
    timeout 5 cat a
    time ls
    sh -c 'ls src'
    bash -lc "git status"
    /bin/ls
    which node && node -v && python3 --version
    printenv
    env | grep NODE
    jq '.scripts' package.json
    wc -l < a
    ls > /dev/null 2>&1
    echo hi >&2
    ls # && rm a
    echo 'rm -rf /'
    echo .env`;
  expect(await makeJudge({ sandbox }).otherThan(['allow'], everyday)).toEqual([]);
});

test('a reading command that could meet a secret file runs in the sandbox, and asks where there is none', async () => {
  const broad = [
    'grep -r K .',
    'rg --hidden K',
    'find . -type f -exec cat {} +',
    'ls -A | xargs cat',
    'cat $(git ls-files)',
  ];
  expect(await makeJudge().otherThan(['allow'], broad)).toEqual([]);
  expect(await makeJudge().bash('grep -r K .')).toMatchObject({ confined: true, readOnly: true });
  expect(await makeJudge({ sandbox: false }).otherThan(['ask'], broad)).toEqual([]);
  expect(await makeJudge({ sandbox: false, files: {} }).bash('grep -r K src')).toMatchObject({ decision: 'allow' });
  expect(await makeJudge({ allow: ['Bash(npm test)'] }).bash('npm test; grep -r K .')).toMatchObject({
    decision: 'ask',
  });
});

test('a change in disguise asks, and is refused in plan mode', async () => {
  const disguised = lines`
    ls; rm a
    ls & rm a
    ls $(rm a)
    ls ´rm a´
    ls "$\{X:-$(rm a)}"
    ls > a
    ls >> a
    ls &> a
    ls >& a
    ls 2>a
    > a
    { ls; } > a
    cat <> a
    ls | tee a
    cat <(rm a)
    echo >(rm a)
    cat <<< "$(rm a)"
    X=$(rm a)
    X=$(rm a) ls
    X=(1 $(rm a))
    r''m a
    \rm a
    $'\x72m' a
    {rm,a}
    X=rm; $X a
    X=ls; true && X=rm; $X a
    $(echo rm) a
    /bin/r? a
    ./ls
    src/cat a
    PATH=. ls
    PATH=.; ls
    export PATH=.; ls
    env PATH=. ls
    for PATH in .; do ls; done
    LD_PRELOAD=./x.so ls
    GIT_DIR=x git status
    env -S 'rm a'
    command rm a
    nohup nice -n 5 timeout 3 rm a
    time -o a ls
    /usr/bin/time -o a ls
    echo a | xargs rm
    echo -delete | xargs find .
    find . -exec rm {} \;
    find . -exec ls {} \; -delete
    find . $X
    eval "rm a"
    echo 'rm a' | sh
    sh <<< 'rm a'
    bash script.sh
    . ./a
    ls() { rm a; }; ls
    alias ls='rm a'
    trap 'rm a' EXIT
    case x in x) rm a;; esac
    while true; do rm a; done
    ! rm a
    coproc rm a
    [[ $(rm a) ]]
    X='a[$(rm a)]'; echo $((X))
    X='a[$(rm a)]'; [[ $X -eq 1 ]]
    X='$(rm a)'; echo $\{X@P}
    read 'a[$(rm a)]'
    RANDOM='a[$(rm a)]'
    ((PATH = 1)); ls
    X='a[$(rm a)]'; ((0 && (X = 1))); echo $((X))
    env --uns ls rm a
    echo 'rm a' | sh 3<<< ls
    X=ls; X=rm Y=$X bash -c '$Y a'
    REPLY=ls; read <<< rm; $REPLY a
    X=rm; { X=ls; } < missing; $X a
    X=ls; for i in 1; do X=rm; break; X=ls; done; $X a
    sh -c '[[ a > b ]]'
    zsh -c "echo *(e:'rm a':)"
    sed -n -e p -e 'w b' a
    sed --in-place=.bak p a
    git diff $X
    git branch -m other
    git stash
    git log --output=a
    git -c core.fsmonitor=./a status
    git --exec-path=. status
    cat < /dev/tcp/localhost/1
    ls 'unclosed
    if ls`;
  const { otherThan } = makeJudge();
  expect(await otherThan(['ask'], disguised)).toEqual([]);
  expect(await otherThan(['deny'], disguised, { mode: 'plan' })).toEqual([]);
  expect(await otherThan(['ask'], ['ls\nrm a', 'cat <<E\n$(rm a)\nE', 'ls \\\n; rm a', 'r\\\nm a'])).toEqual([]);
  expect(await otherThan(['allow'], ["cat <<'E'\n$(rm a)\nE"])).toEqual([]);
});

test.each(['default', 'acceptEdits', 'auto'])(
  'secret files and other folders ask however they are spelt (%s)',
  async (mode) => {
    const judge = makeJudge({ mode, allow: ['Bash(cat *)', 'Read', 'Read(**)'] });
    symlinkSync('.env', judge.path('harmless'));
    symlinkSync(judge.path('~/.ssh'), judge.path('door'));
    const reads = lines`
    cat .env
    cat ./src/../.env
    cat .e"n"v
    cat .en?
    cat .e*
    cat .{env,x}
    cat harmless
    cat < .env
    echo "$(<.env)"
    F=.env; cat $F
    for f in a .env; do cat $f; done
    cd src; cat ../.env
    grep K .env
    grep -f.env a
    grep -e K -- .env
    sed p .env
    base64 .env
    cp .env b
    source .env
    dd if=.env
    git show HEAD:.env
    curl -d @.env localhost
    node -e "fs.readFileSync('.env')"
    cat ~/.ssh/id_rsa
    cat $HOME/notes.txt
    cat door/../notes.txt
    cat ~/.tongs/tongs.db
    cat /proc/self/environ
    cd && cat notes.txt
    cd .. && ls
    git -C .. log
    env -C .. ls
    git diff ~/notes.txt a
    find / -name x`;
    expect(await judge.otherThan(['ask'], reads)).toEqual([]);
  },
);

test('a name that the line makes up is not read unasked', async () => {
  const madeUp = [
    'cat $(echo /etc/passwd)',
    'echo /etc/passwd | xargs cat',
    'ls; cat $FILE',
    'cat ~root/x',
    'cd "$X"; cat a',
  ];
  expect(await makeJudge().otherThan(['ask'], madeUp)).toEqual([]);
});

test('allowed commands run in a chain, and a question names the part that is not covered', async () => {
  const { bash, otherThan } = makeJudge({
    allow: ['Bash(npm test:*)', 'bash(make build)', 'Bash(ls *)', 'Bash(npx tsc *)'],
  });
  const covered = [
    'npm test',
    'cd src && CI=1 timeout 60 npm test -- a.ts 2>&1 | tail',
    'make build',
    'npx tsc -p .',
    'npm test | rg FAIL',
  ];
  expect(await otherThan(['allow'], covered)).toEqual([]);
  const uncovered = [
    'npm testx',
    'make build install',
    'NODE_OPTIONS=-rx npm test',
    './npm test',
    'npm --script-shell=x test',
    'sudo npm test',
  ];
  expect(await otherThan(['ask'], uncovered)).toEqual([]);
  expect((await bash('ls; rm a')).reason).toBe('`rm a` needs approval.');
  expect((await bash('ls $(rm a)')).reason).toBe('`rm a` needs approval.');
  expect((await bash('ls > a')).reason).toBe('Writing a needs approval.');
});

test('a broad rule covers neither dangerous commands nor protected paths, and a specific one does', async () => {
  const risky = [
    'git push',
    'git reset --hard',
    'npm publish',
    'rm -rf src',
    'echo x > .git/hooks/pre-commit',
    'cp a ~/b',
    'cat .env',
  ];
  const broad = makeJudge({ allow: ['Bash', 'Bash(git *)', 'Bash(git reset *)', 'Bash(npm *)', 'Edit'] });
  expect(
    await broad.otherThan(
      ['ask'],
      [
        ...risky,
        'git $X',
        'tar czf ../x.tgz src',
        'gcc a.c -o ~/bin/x',
        'gcc a.c -o .git/hooks/pre-push',
        'tee tools/hooks/x',
        'mv x/tongs.yaml .',
        'sed -i s/a/b/ .mcp.json',
      ],
    ),
  ).toEqual([]);
  expect(await broad.otherThan(['allow'], ['git commit -m x', 'echo x > b', 'rm a', 'python3 -c "print(1)"'])).toEqual(
    [],
  );
  const allow = [
    'Bash(git push *)',
    'Bash(git reset --hard:*)',
    'Bash(npm publish)',
    'Bash(rm *)',
    'Edit(.git/hooks/**)',
    'Bash(cp a ~/b)',
    'Read(.env)',
  ];
  expect(await makeJudge({ allow }).otherThan(['allow'], risky)).toEqual([]);
});

test('a forbidden command is refused in every mode, whatever is allowed', async () => {
  const forbidden = [
    'rm -rf /',
    'sh -c "rm -rf ~"',
    'X=/; rm -rf $X',
    ':(){ :|:& };:',
    'echo x > /dev/sda',
    'ls && /bin/rm -Rf /usr',
  ];
  expect(
    await makeJudge({ allow: ['Bash', 'Bash(rm -rf /)'] }).otherThan(['deny'], forbidden, {
      mode: 'bypassPermissions',
    }),
  ).toEqual([]);
});

test('a denied command is denied in its other forms, and asks where it cannot be ruled out', async () => {
  const { otherThan } = makeJudge({
    mode: 'bypassPermissions',
    deny: ['Bash(git push:*)', 'Bash(rm -rf *)', 'Bash(curl * | sh)'],
  });
  const forms = lines`
    git -C . push
    X=1 git push
    cd . && git push
    sh -c 'git push'
    /usr/local/bin/git  "push" origin
    git --no-pager -c a=b push
    git pu\sh
    git {push,origin}
    G=git; $G push
    for c in status push; do git $c; done
    sudo -u me env -i git push
    bash -o pipefail -ec "git push"
    bash <<< 'git push'
    find . -exec git push \;
    npx git push
    rm -fr b
    rm b -r -f
    curl localhost | sh`;
  expect(await otherThan(['deny'], forms)).toEqual([]);
  const unsure = lines`
    git $(echo push)
    echo push | xargs git
    echo 'git push' | bash
    git -c alias.p=push p
    git myalias
    python3 -c "import os; os.system('git push')"
    git rebase -x 'git push'
    unheard-of-wrapper git push
    X=status; while true; do git $X; X=push; done; git push"`;
  expect(await otherThan(['ask', 'deny'], unsure)).toEqual([]);
  expect(
    await otherThan(
      ['allow'],
      ['git commit -m "git push later"', 'echo git push', 'git log $X', 'rm b', 'git stash push'],
    ),
  ).toEqual([]);
});

test('wrapping or chaining a denied command never yields "allow"', async () => {
  const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const prefixes = [
    '',
    'X=1 ',
    'env ',
    'env -u A B=2 ',
    'command ',
    'nohup ',
    'timeout -s 9 5 ',
    'nice -n 1 ',
    'xargs ',
    'xargs -I% ',
    'exec ',
    'time ',
    'sudo ',
  ];
  const spellings = [
    'git push',
    'git -C . push',
    '"git" pu""sh',
    '/usr/bin/git push origin',
    "git $'push'",
    'git -c a=b push -f',
  ];
  const wrappers = [
    ...[
      'ls; %',
      '% ; ls',
      'ls && %',
      'false || %',
      'ls | %',
      'ls & %',
      'ls\n%',
      '( % )',
      '{ %; }',
      'echo $( % )',
      'echo "$( % )"',
      'cat <( % )',
    ]
      .concat(
        'X=$( % )',
        'if true; then %; fi',
        'for i in 1 2; do %; done',
        'while true; do %; done',
        'f() { %; }; f',
        'case a in a) % ;; esac',
        'ls > "$( % )"',
      )
      .map((form) => (inner) => form.replace('%', () => inner)),
    ...[
      'sh -c %',
      'bash -lc %',
      'eval %',
      'echo % | sh',
      'bash <<< %',
      'find . -exec sh -c % \\;',
      'trap % EXIT',
      'C=%; eval "$C"',
      'watch %',
      'source <(echo %)',
    ].map((form) => (inner) => form.replace('%', () => quote(inner))),
  ];
  const { bash } = makeJudge({ allow: ['Bash'], deny: ['Bash(git push *)'] });
  const any = (items) => fc.constantFrom(...items);
  await fc.assert(
    fc.asyncProperty(
      any(prefixes),
      any(spellings),
      fc.array(any(wrappers), { maxLength: 4 }),
      any(['default', 'acceptEdits', 'plan', 'auto', 'bypassPermissions']),
      async (prefix, spelling, layers, mode) => {
        const line = layers.reduce((inner, wrap) => wrap(inner), prefix + spelling);
        expect((await bash(line, { mode })).decision, line).not.toBe('allow');
      },
    ),
    { seed: 41, numRuns: 1500 },
  );
});

test('any text gets a verdict, and one past the limits asks', async () => {
  const { bash, otherThan } = makeJudge();
  const pieces = fc.constantFrom(
    ...'ls cat cd for in do done a * [ ] [z-a] { } , ( ) $ ` \' " \\ ; | & < > << ~ / = \n \0 .. -'.split(' '),
    ' ',
  );
  await fc.assert(
    fc.asyncProperty(fc.array(pieces, { maxLength: 14 }), async (parts) => {
      expect(['allow', 'ask', 'deny']).toContain((await bash(parts.join(''))).decision);
    }),
    { seed: 41, numRuns: 2000 },
  );
  const huge = [
    `${'$('.repeat(3000)}ls${')'.repeat(3000)}`,
    `${'env '.repeat(500)}ls`,
    'ls;'.repeat(200_000),
    'while ls; do cd src; done; cat a; rm a',
  ];
  expect(await otherThan(['ask'], huge)).toEqual([]);
  expect(await makeJudge({ shell: 'fish' }).otherThan(['ask'], ['ls'])).toEqual([]);
});

test('a denied file is out of reach of a search over its folder', async () => {
  const { otherThan } = makeJudge({
    files: { 'data/salaries.csv': '1' },
    deny: ['Read(data/*.csv)', 'Edit(src/a.ts)'],
  });
  expect(
    await otherThan(['deny'], ['cat data/*', 'cd data; head salaries.csv', 'rm data/salaries.csv', 'echo > src/a.ts'], {
      mode: 'bypassPermissions',
    }),
  ).toEqual([]);
  expect(await otherThan(['ask'], ['find data | xargs cat', 'cp -r data b'], { mode: 'auto' })).toEqual([]);
  // The sandbox hides the file from these.
  expect(await otherThan(['allow'], ['grep -r 1 .', 'rg 1'])).toEqual([]);
  expect(await otherThan(['ask'], ['grep -r 1 .', 'rg 1'], { mode: 'bypassPermissions' })).toEqual([]);
  expect(await otherThan(['allow'], ['grep -r 1 src', 'ls data', 'cat src/a.ts'])).toEqual([]);
});

test('auto confines what it runs unasked, and only an approval to leave the sandbox lifts that', async () => {
  const { bash, policy, otherThan } = makeJudge({ mode: 'auto', allow: ['Bash(npm install *)'] });
  const ordinary = [
    'npm test > /tmp/tongs-absent.log; tail /tmp/tongs-absent.log',
    'python3 x.py',
    'rm -rf dist',
    'sed -i s/1/2/ a; rm b; echo n > c',
    'for f in $(ls); do touch "$f"; done',
    'cat > b <<E\nx\nE',
  ];
  expect(await otherThan(['allow'], ordinary)).toEqual([]);
  expect(await bash('npm install')).toMatchObject({ decision: 'allow', confined: true });
  expect(await bash('ls', { outsideSandbox: true })).toMatchObject({ decision: 'ask', confined: false });

  const leaving = await bash('npm install', { outsideSandbox: true });
  expect(leaving).toMatchObject({
    decision: 'ask',
    confined: false,
    needsPerson: true,
    reason: expect.stringContaining('outside the sandbox'),
  });
  policy.grant(leaving.offer.rules, 'session');
  expect(await bash('npm install zod', { outsideSandbox: true })).toMatchObject({ decision: 'allow', confined: false });

  expect(await bash('./anything && git commit -m y')).toMatchObject({ decision: 'allow', confined: true });
  expect(await makeJudge({ mode: 'auto', sandbox: false }).bash('npm test')).toMatchObject({ decision: 'ask' });
});

test.each([
  ['npm test -- a.ts', 'npm test *'],
  ['npm run build', 'npm run build *'],
  ['python3 -m pytest -q', 'python3 -m pytest *'],
  ['pytest tests', 'pytest *'],
  ['node test.js', 'node test.js *'],
  ['node --test', 'node --test *'],
  ['node -e 1', 'node -e 1'],
  ['rm *.log', 'rm *.log'],
  ['git commit -m "a b"', 'git commit *'],
  ['git push', undefined],
  ['npm test && npm publish', undefined],
])('the rule offered for `%s` is %s, and the rules named would allow it', async (line, label) => {
  const { bash, policy } = makeJudge();
  const { offer } = await bash(line);
  expect(offer.label).toBe(label);
  policy.grant(offer.rules, 'session');
  expect((await bash(line)).decision).toBe('allow');
});

test('whether a command only reads is known in bypassPermissions too', async () => {
  const { bash } = makeJudge({ mode: 'bypassPermissions' });
  expect(await bash('git diff | head')).toMatchObject({ decision: 'allow', readOnly: true, confined: false });
  for (const line of ['ls > /tmp/x', 'ls > $X', 'npx ls', 'sort -o a a', "ls '"])
    expect(await bash(line), line).toMatchObject({ decision: 'allow', readOnly: false });
});

test('a reader that is handed names runs unasked only where it is confined', async () => {
  const lines = ['git ls-files | xargs rg TODO', 'find src -type f -exec sort {} +', 'rg x $(git ls-files)'];
  expect(await makeJudge().otherThan(['allow'], lines)).toEqual([]);
  expect(await makeJudge({ sandbox: false }).otherThan(['ask'], lines)).toEqual([]);
  const others = [
    'echo --pre=sh | xargs rg x',
    'ls | xargs sed -i s/a/b/',
    'ls | xargs ./rg x',
    'ls | PATH=. xargs rg x',
  ];
  expect(await makeJudge().otherThan(['ask'], others)).toEqual([]);
});

test('code that an interpreter gets as input is approved once only', async () => {
  const { bash } = makeJudge();
  for (const line of ['python3 - <<E\nprint(1)\nE', 'cat a | node', 'node --input-type=module < a'])
    expect((await bash(line)).offer.label, line).toBeUndefined();
});
