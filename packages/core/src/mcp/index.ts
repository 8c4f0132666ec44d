export { McpBridge } from './bridge.ts';
export { portableSchema } from './schema.ts';
export { McpServer } from './server.ts';
