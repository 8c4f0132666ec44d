export { type Database, openDatabase } from './database.ts';
export { ConversationLog } from './log.ts';
export { type ConversationRow, ConversationStore, isAlive } from './store.ts';
