export {
  describeTarget,
  findServers,
  type LocalConfig,
  parseServer,
  type RemoteConfig,
  readServerFile,
  type ServerEntry,
} from './servers.ts';
