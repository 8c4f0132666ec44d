export { serveAcp } from './server.ts';
