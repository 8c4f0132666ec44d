import { type GlobalOptions, type Row, under } from './row.ts';

const NODE_MANAGERS = 'npm,pnpm,yarn,bun';
const PUBLISHES = 'publishes or withdraws a package';
const CHANGES_A_SERVICE = 'changes a service or its data, which undo cannot take back';

export const TOOL_OPTIONS: Record<string, GlobalOptions> = {
  npm: {
    valued: '-w -C --workspace --prefix --registry --loglevel --tag --access --otp --userconfig',
    folder: '-C --prefix',
    plain: '-s -w --silent --workspace',
  },
  pnpm: {
    valued: '-C -F --dir --filter --registry',
    folder: '-C --dir',
    plain: '-s -r -F --silent --recursive --filter',
  },
  yarn: { valued: '--cwd --registry', folder: '--cwd', plain: '-s --silent' },
  cargo: { valued: '-C -Z --config --color', folder: '-C', plain: '-q -v --quiet --color --locked --offline' },
  docker: { valued: '-H -c -l --host --context --config --log-level' },
  kubectl: { valued: '-n -s --namespace --context --kubeconfig --cluster --server --user' },
  helm: { valued: '-n --namespace --kube-context --kubeconfig' },
  terraform: { valued: '' },
  gh: { valued: '-R --repo' },
};

/** Package managers, build tools, and the clients of other machines. */
export const TOOLS: Row[] = [
  {
    names: 'go env',
    risk: 'safe',
    operands: 'text',
    safeWhen: (_, args) => args.every(({ value }) => /^(?:[A-Z_\d]+|-json)$/.test(value)),
    examples: { safe: ['go env GOPATH'], unknown: ['go env -w GOFLAGS=x'] },
  },
  {
    names: `${under('npm', 'ls,list,root,prefix,explain,why,pkg get')},${under('pip,pip3', 'list,show,freeze')}`,
    risk: 'safe',
    operands: 'text',
    safeWhen: ({ flags }) =>
      flags.every(({ name }) => /^(?:-[ag]|--(?:depth|all|json|global|omit|format))$/.test(name)),
    examples: { safe: ['npm ls --depth=0', 'pip list', 'node --version'], unknown: ['pip list --log a'] },
  },
  {
    names: [
      under(NODE_MANAGERS, 'install,i,ci,add,remove,uninstall,update'),
      under('pip,pip3,uv pip', 'install,uninstall'),
      under('uv,poetry,bundle,composer', 'sync,install,add,remove,update'),
    ].join(),
    risk: 'caution',
    examples: { caution: ['npm ci', 'uv pip install a'] },
  },
  {
    names: [
      under(NODE_MANAGERS, 'test'),
      under('cargo', 'build,check,test,clippy,fmt'),
      under('go', 'build,test,vet,fmt'),
      'pytest,vitest,jest,tsc,eslint,prettier,ruff,mypy',
    ].join(),
    risk: 'caution',
    examples: { caution: ['npm test -- a.ts', 'cargo +nightly test', 'pytest -q'] },
  },
  {
    names: [
      under(NODE_MANAGERS, 'publish,pub,publ,publi,publis,unpublish,deprecate,dist-tag,owner,npm publish'),
      under('cargo,poetry,uv,lerna,changeset,vsce', 'publish,yank'),
      'mvn deploy',
    ].join(),
    risk: 'dangerous',
    why: PUBLISHES,
    runsProjectCode: true,
    examples: {
      dangerous: ['npm publish', 'pnpm -r --filter a publish', 'npx -y npm publish'],
    },
  },
  {
    names: `${under('gem,docker,podman,helm', 'push,yank')},twine upload,docker image push`,
    risk: 'dangerous',
    why: PUBLISHES,
    examples: { dangerous: ['docker push a', 'python -m twine upload dist'] },
  },
  {
    names: [
      under('terraform,tofu,pulumi,cdk', 'apply,destroy,up,deploy'),
      under('fly,netlify,firebase,wrangler,vercel', 'deploy'),
    ].join(),
    risk: 'dangerous',
    why: CHANGES_A_SERVICE,
    runsProjectCode: true,
    examples: { dangerous: ['terraform -chdir=a destroy'] },
  },
  {
    names: [
      under('kubectl', 'apply,create,delete,drain,replace,patch,scale'),
      under('helm', 'install,upgrade,uninstall,delete'),
      under('docker,podman', 'system prune,volume rm,volume prune'),
      under(
        'gh',
        'pr create,pr merge,pr close,release create,release delete,repo create,repo delete,gist create,secret set',
      ),
      'dropdb,aws s3 rm,aws s3 rb',
    ].join(),
    risk: 'dangerous',
    why: CHANGES_A_SERVICE,
    examples: { dangerous: ['kubectl -n prod delete pod a', 'gh pr merge 1'] },
  },
  {
    names: 'sudo,doas,su,pkexec',
    risk: 'dangerous',
    why: "runs with another user's rights",
    examples: { dangerous: ['sudo ls'], forbidden: ['sudo -u root rm -rf /'] },
  },
  {
    names:
      'shutdown,reboot,halt,poweroff,killall,pkill,crontab,mount,umount,iptables,systemctl stop,systemctl disable,systemctl enable',
    risk: 'dangerous',
    why: 'changes the machine beyond the project',
    examples: { dangerous: ['pkill node', 'crontab -r'] },
  },
];
