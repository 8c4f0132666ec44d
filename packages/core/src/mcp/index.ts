export { McpBridge } from './bridge.ts';
export { McpServer } from './server.ts';
