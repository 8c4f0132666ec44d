// A tool of your own. Run: node examples/tool.mjs "How many words does README.md have?"
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { createAgent, defineTool, z } from 'tongs';

const wordCount = defineTool({
  name: 'word_count',
  description: 'Count the words in a file.',
  input: z.object({ file_path: z.string() }),
  prepare({ file_path }, scope) {
    const path = resolve(scope.cwd, file_path);
    return {
      title: `Count the words in ${file_path}`,
      // The permission rules judge the call by what it declares here.
      access: [{ kind: 'read', path }],
      async run({ signal }) {
        const words = (await readFile(path, { encoding: 'utf8', signal })).match(/\S+/g) ?? [];
        return { text: `${words.length} words` };
      },
    };
  },
});

const agent = createAgent({ tools: [wordCount] });
try {
  console.log((await agent.run(process.argv[2])).text);
} finally {
  await agent.close();
}
