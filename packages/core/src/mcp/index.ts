export { McpBridge } from './bridge.ts';
export { Credentials } from './credentials.ts';
export { McpServer } from './server.ts';
