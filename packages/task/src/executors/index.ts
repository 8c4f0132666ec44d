export { argvToStart } from './descriptors.ts';
export { type Keeper, startKeeper } from './keeper.ts';
export { type Launch, launch, prepareLaunch } from './launch.ts';
export { localExecutor, ptyExecutor } from './local.ts';
export { outputOf } from './programs.ts';
export { type Shell, shellLaunch, shellScript, unattendedEnv } from './shell.ts';
