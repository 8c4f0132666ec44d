// For each package manager: a private mirror with one package, the user's settings for it, and a project that adds it.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { REPOSITORY } from '../support/scratch.mjs';
import { startSite, TOKEN } from './world.mjs';

const BASIC = `Basic ${btoa(`me:${TOKEN}`)}`;

const sh = (line, cwd) => execFileSync('sh', ['-c', line], { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
const hash = (algorithm, bytes) => createHash(algorithm).update(bytes).digest('hex');
const TAR = 'tar czf ../packed *';
const ZIP = `/usr/bin/python3 -c "import glob, os, zipfile
with zipfile.ZipFile('../packed', 'w') as z: [z.write(f) for f in glob.glob('**', recursive=True) if os.path.isfile(f)]"`;

function pack(project, files, line) {
  const folder = join(mkdtempSync(join(project.base, 'pack-')), 'files');
  for (const [name, content] of Object.entries(files)) project.write(join(folder, name), content);
  sh(line, folder);
  return readFileSync(join(folder, '../packed'));
}

const addToPath = (project, folder) => {
  project.env.PATH += `:${folder}`;
};

const mirrorFor = (project, login) => startSite(project, { name: 'mirror.test', login });

export async function npmMirror(project, names = ['answer'], mirror = undefined) {
  mirror ??= await mirrorFor(project, `Bearer ${TOKEN}`);
  for (const name of names) {
    const manifest = { name, version: '1.0.0' };
    const tarball = pack(project, { 'package/package.json': manifest, 'package/index.js': 'module.exports = 42' }, TAR);
    const path = `/${name}/-/${name}-1.0.0.tgz`;
    const versions = { '1.0.0': { ...manifest, dist: { tarball: mirror.url + path, shasum: hash('sha1', tarball) } } };
    mirror.files
      .set(path, tarball)
      .set(`/${name}`, JSON.stringify({ name, 'dist-tags': { latest: '1.0.0' }, versions }));
  }
  project.write('~/.npmrc', `registry=${mirror.url}/\n//${mirror.host}/:_authToken=${TOKEN}\ncafile=${project.ca}\n`);
  project.write('package.json', { name: 'app', version: '1.0.0' });
  return mirror;
}

async function pythonMirror(project) {
  const mirror = await mirrorFor(project, BASIC);
  const info = 'answer-1.0.dist-info';
  const files = {
    'answer.py': 'value = 42\n',
    [`${info}/METADATA`]: 'Metadata-Version: 2.1\nName: answer\nVersion: 1.0\n',
    [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    [`${info}/RECORD`]: '',
  };
  const wheel = 'answer-1.0-py3-none-any.whl';
  mirror.files
    .set('/simple/answer/', `<a href="/files/${wheel}">${wheel}</a>`)
    .set(`/files/${wheel}`, pack(project, files, ZIP));
  return Object.assign(mirror, { index: `https://me:${TOKEN}@${mirror.host}/simple/` });
}

const pom = (name, more = '') =>
  `<project><modelVersion>4.0.0</modelVersion><groupId>test.mirror</groupId><artifactId>${name}</artifactId><version>1</version>${more}</project>`;

/** Maven fetches dependencies only for a plugin. This one prints the `answer` of the first. */
function mavenPlugin(project) {
  const source = `public class Show extends org.apache.maven.plugin.AbstractMojo {
    java.util.List<String> jars;
    public void execute() {
      try (var jar = new java.util.zip.ZipFile(jars.get(1))) {
        System.out.println(new String(jar.getInputStream(jar.getEntry("answer")).readAllBytes()));
      } catch (java.io.IOException error) { throw new RuntimeException(error); }
    }
  }`;
  const descriptor = `<plugin><groupId>test.mirror</groupId><artifactId>show</artifactId><version>1</version><goalPrefix>show</goalPrefix>
    <mojos><mojo><goal>show</goal><implementation>Show</implementation><language>java</language><instantiationStrategy>per-lookup</instantiationStrategy>
    <requiresDependencyResolution>compile</requiresDependencyResolution>
    <parameters><parameter><name>jars</name><type>java.util.List</type></parameter></parameters>
    <configuration><jars default-value="\${project.compileClasspathElements}"/></configuration></mojo></mojos></plugin>`;
  const lib = join(dirname(sh('readlink -f "$(command -v mvn)"')), '../lib');
  return pack(
    project,
    { 'Show.java': source, 'META-INF/maven/plugin.xml': descriptor },
    `javac -cp '${lib}/*' Show.java && ${ZIP}`,
  );
}

/** Each resolves to its mirror, a line that adds the package and prints its 42, and one that uploads. */
export const MIRRORS = {
  npm: async (project) => ({
    mirror: await npmMirror(project),
    add: `npm install answer && node -p 'require("answer")' && grep -c mirror.test package-lock.json`,
    upload: 'npm publish',
  }),

  async pnpm(project) {
    project.write('~/bin/.keep', '');
    symlinkSync(join(REPOSITORY, 'node_modules/pnpm/bin/pnpm.cjs'), project.path('~/bin/pnpm'));
    addToPath(project, project.path('~/bin'));
    const add = `pnpm add answer && node -p 'require("answer")'`;
    return { mirror: await npmMirror(project), add, upload: 'pnpm publish --no-git-checks' };
  },

  async pip(project) {
    const mirror = await pythonMirror(project);
    project.write('~/.config/pip/pip.conf', `[global]\nindex-url = ${mirror.index}\ncert = ${project.ca}\n`);
    const add = `python3 -m pip install --target lib answer && PYTHONPATH=lib python3 -c 'import answer; print(answer.value)'`;
    return { mirror, add, upload: `curl -sS -F content=@lib/answer.py ${mirror.url}/legacy/` };
  },

  async uv(project) {
    const mirror = await pythonMirror(project);
    addToPath(project, dirname(sh('command -v uv')));
    project.env.SSL_CERT_FILE = project.ca;
    project.write('~/.config/uv/uv.toml', `[[index]]\nurl = "${mirror.index}"\ndefault = true\n`);
    project.write('pyproject.toml', '[project]\nname = "app"\nversion = "1"\nrequires-python = ">=3.8"\n');
    project.write('dist/answer-1.0-py3-none-any.whl', mirror.files.get('/files/answer-1.0-py3-none-any.whl'));
    const add = `uv add answer && uv run python -c 'import answer; print(answer.value)'`;
    return { mirror, add, upload: `uv publish --token mine --publish-url ${mirror.url}/legacy/` };
  },

  async cargo(project) {
    const mirror = await mirrorFor(project, TOKEN);
    addToPath(project, join(sh('rustc --print sysroot'), 'bin'));
    const manifest = (name) => `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n`;
    const files = {
      'answer-1.0.0/Cargo.toml': manifest('answer'),
      'answer-1.0.0/src/lib.rs': 'pub const IT: u8 = 42;',
    };
    const crate = pack(project, files, TAR);
    const entry = { name: 'answer', vers: '1.0.0', deps: [], features: {}, cksum: hash('sha256', crate) };
    mirror.files
      .set('/index/config.json', JSON.stringify({ dl: `${mirror.url}/crates`, api: mirror.url }))
      .set('/index/an/sw/answer', JSON.stringify(entry))
      .set('/crates/answer/1.0.0/download', crate);
    project.write(
      '~/.cargo/config.toml',
      `[registries.mine]\nindex = "sparse+${mirror.url}/index/"\n[http]\ncainfo = "${project.ca}"\n`,
    );
    project.write('~/.cargo/credentials.toml', `[registries.mine]\ntoken = "${TOKEN}"\n`);
    project.write('Cargo.toml', manifest('app'));
    project.write('src/main.rs', 'fn main() { println!("{}", answer::IT) }');
    const upload = 'cargo publish --registry mine --allow-dirty --no-verify';
    return { mirror, add: 'cargo add answer --registry mine && cargo run -q', upload };
  },

  async go(project) {
    const mirror = await mirrorFor(project, BASIC);
    addToPath(project, join(sh('go env GOROOT'), 'bin'));
    const module = 'module mirror.test/answer\n';
    const files = {
      'mirror.test/answer@v1.0.0/go.mod': module,
      'mirror.test/answer@v1.0.0/a.go': 'package answer\nconst It = 42\n',
    };
    const at = '/mirror.test/answer/@v/';
    mirror.files.set(`${at}list`, 'v1.0.0\n').set(`${at}v1.0.0.info`, '{"Version":"v1.0.0"}');
    mirror.files.set(`${at}v1.0.0.mod`, module).set(`${at}v1.0.0.zip`, pack(project, files, ZIP));
    project.env.SSL_CERT_FILE = project.ca;
    project.write('~/.config/go/env', `GOPROXY=${mirror.url}\nGOSUMDB=off\n`);
    project.write('~/.netrc', `machine mirror.test login me password ${TOKEN}\n`);
    project.write('go.mod', 'module app\ngo 1.19\n');
    const add = `go get mirror.test/answer && grep -oh 42 "$(go list -f '{{.Dir}}' mirror.test/answer)/a.go"`;
    return { mirror, add, upload: `curl -sS -T go.mod ${mirror.url}${at}v2.0.0.mod` };
  },

  async mvn(project) {
    const mirror = await mirrorFor(project, BASIC);
    const empty = pack(project, { nothing: '' }, ZIP);
    const publish = (path, files) => {
      for (const [ending, content] of Object.entries(files))
        mirror.files.set(`${path}.${ending}`, content).set(`${path}.${ending}.sha1`, hash('sha1', content));
    };
    publish('/test/mirror/answer/1/answer-1', { pom: pom('answer'), jar: pack(project, { answer: '42' }, ZIP) });
    publish('/test/mirror/show/1/show-1', { pom: pom('show'), jar: mavenPlugin(project) });
    // Maven 3.8 adds it to every plugin.
    publish('/org/codehaus/plexus/plexus-utils/1.1/plexus-utils-1.1', { jar: empty });
    const store = join(project.base, 'trust.p12');
    sh(`keytool -importcert -noprompt -file ${project.ca} -keystore ${store} -storepass changeit`);
    project.env.MAVEN_OPTS = `-Duser.home=${project.userHome} -Djavax.net.ssl.trustStore=${store} -Djavax.net.ssl.trustStorePassword=changeit`;
    project.write(
      '~/.m2/settings.xml',
      `<settings><mirrors><mirror><id>mine</id><mirrorOf>*</mirrorOf><url>${mirror.url}</url></mirror></mirrors>
      <servers><server><id>mine</id><username>me</username><password>${TOKEN}</password></server></servers></settings>`,
    );
    const dependency =
      '<dependency><groupId>test.mirror</groupId><artifactId>answer</artifactId><version>1</version></dependency>';
    project.write('pom.xml', pom('app', `<dependencies>${dependency}</dependencies>`));
    const upload = `curl -sS -T pom.xml ${mirror.url}/test/mirror/app/1/app-1.pom`;
    return { mirror, add: 'mvn -B -q test.mirror:show:1:show', upload };
  },
};
