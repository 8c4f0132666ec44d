export { changeServers, type ServerScope, serverFromWords } from './edit.ts';
export {
  describeTarget,
  findServers,
  type LocalConfig,
  projectServers,
  type RemoteConfig,
  type ServerEntry,
} from './servers.ts';
