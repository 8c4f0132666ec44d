/** Migration N takes a database from `user_version` N - 1 to N. A released migration never changes. */
export const MIGRATIONS: string[] = [
  `CREATE TABLE conversations (
     id TEXT PRIMARY KEY,
     project TEXT NOT NULL,
     parent_id TEXT,            -- the main conversation, for a sub-agent's
     title TEXT,
     head_id INTEGER,
     updated_at INTEGER NOT NULL,
     owner_pid INTEGER,         -- the process that has it open
     running INTEGER NOT NULL DEFAULT 0
   );
   CREATE INDEX conversations_by_project ON conversations (project);
   CREATE TABLE entries (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     conversation_id TEXT NOT NULL,
     parent_id INTEGER,
     kind TEXT NOT NULL,
     key TEXT,                  -- of a state entry
     data TEXT NOT NULL,
     display TEXT
   );
   CREATE INDEX entries_by_conversation ON entries (conversation_id, id, parent_id, kind, key);`,
];
