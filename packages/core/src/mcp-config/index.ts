export { changeServers, type ServerScope, serverFromWords } from './edit.ts';
export {
  describeTarget,
  findServers,
  type LocalConfig,
  type RemoteConfig,
  readServerFile,
  type ServerEntry,
} from './servers.ts';
