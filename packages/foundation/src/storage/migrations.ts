/** Migration N takes a database from `user_version` N - 1 to N. A released migration never changes. */
export const MIGRATIONS: string[] = [
  `CREATE TABLE conversations (
     id TEXT PRIMARY KEY,
     project TEXT NOT NULL,
     folder_id TEXT NOT NULL,   -- the project folder's identity on disk, which outlasts a rename
     parent_id TEXT,            -- the main conversation, for a sub-agent's
     title TEXT,
     head_id INTEGER,
     indexed_id INTEGER NOT NULL DEFAULT 0, -- the last entry that is in entry_words
     updated_at INTEGER NOT NULL,
     owner_pid INTEGER,         -- the process that has it open
     running INTEGER NOT NULL DEFAULT 0
   );
   CREATE INDEX conversations_by_project ON conversations (project);
   CREATE INDEX conversations_by_folder ON conversations (folder_id);
   CREATE TABLE entries (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     conversation_id TEXT NOT NULL,
     parent_id INTEGER,
     kind TEXT NOT NULL,
     key TEXT,                  -- of a state entry
     data TEXT NOT NULL,
     display TEXT
   );
   CREATE INDEX entries_by_conversation ON entries (conversation_id, id, parent_id, kind, key);
   CREATE VIRTUAL TABLE entry_words USING fts5 (text, content = '', contentless_delete = 1);`,
];
