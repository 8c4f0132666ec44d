export { runsCommands } from './expand.ts';
export { loadSkill, type SkillPorts } from './load.ts';
export { splitArguments } from './shell-text.ts';
export { skillTool } from './tool.ts';
