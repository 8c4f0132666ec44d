export { type Database, openDatabase } from './database.ts';
export { type ConversationLog, requestTitle } from './log.ts';
export { ownerLives, ownerName } from './owner.ts';
export { type ConversationRow, ConversationStore } from './store.ts';
