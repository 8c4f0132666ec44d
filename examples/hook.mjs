// A hook that guards generated files. Run: node examples/hook.mjs "Add a field to api.generated.json"
import { createAgent } from 'tongs';

/** @type {import('tongs').AgentHook} */
const keepGenerated = {
  name: 'keep-generated',
  beforeTool({ call }) {
    if (['write', 'edit'].includes(call.name) && String(call.input.file_path).includes('.generated.')) {
      return { action: 'block', reason: 'That file is generated. Change its source instead.' };
    }
  },
};

const agent = createAgent({ hooks: [keepGenerated], permissionMode: 'acceptEdits' });
try {
  console.log((await agent.run(process.argv[2])).text);
} finally {
  await agent.close();
}
