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
     owner TEXT,                -- the process that has it open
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
  `CREATE TABLE changes (
     id INTEGER PRIMARY KEY,
     session_id TEXT NOT NULL,
     request_id INTEGER NOT NULL,
     origin TEXT NOT NULL,      -- 'agent', 'background' or 'late'; 'request' only marks a request's start
     change TEXT,               -- a path with its states before and after; the contents are in the git store
     undo_id INTEGER
   );
   CREATE INDEX changes_by_session ON changes (session_id, request_id);
   CREATE TABLE undos (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     session_id TEXT NOT NULL,
     data TEXT NOT NULL,
     redone INTEGER NOT NULL DEFAULT 0,
     untold INTEGER NOT NULL    -- the model does not know yet
   );
   CREATE TABLE trees (
     root TEXT PRIMARY KEY,
     holder_pid INTEGER,        -- the process whose turn it is
     command TEXT,              -- the call that is under way, for recovery after a crash
     alive_at INTEGER NOT NULL,
     revision INTEGER NOT NULL DEFAULT 0
   ) WITHOUT ROWID;
   CREATE TABLE tree_folders (root TEXT, path TEXT, entries TEXT NOT NULL, PRIMARY KEY (root, path));`,
  `CREATE TABLE plans (
     id TEXT PRIMARY KEY,
     project TEXT NOT NULL,
     folder_id TEXT NOT NULL,
     created_at INTEGER NOT NULL,
     owner TEXT,                -- the process that runs it
     data TEXT NOT NULL
   );
   CREATE TABLE plan_transitions (id INTEGER PRIMARY KEY, plan_id TEXT NOT NULL, step_id TEXT NOT NULL, data TEXT NOT NULL);
   CREATE INDEX plan_transitions_by_plan ON plan_transitions (plan_id);`,
  `CREATE TABLE usage (        -- one row for each request to a model
     conversation_id TEXT NOT NULL,
     day TEXT NOT NULL,         -- YYYY-MM-DD, in local time
     model TEXT NOT NULL,
     input INTEGER NOT NULL,
     output INTEGER NOT NULL,
     cache_read INTEGER NOT NULL,
     cache_write INTEGER NOT NULL,
     cost_usd REAL              -- null when the price is unknown
   );
   CREATE INDEX usage_by_conversation ON usage (conversation_id);
   CREATE INDEX usage_by_day ON usage (day);`,
  `CREATE TABLE grants (project TEXT NOT NULL, rule TEXT NOT NULL, PRIMARY KEY (project, rule)) WITHOUT ROWID;
   CREATE TABLE trust (
     project TEXT PRIMARY KEY,
     trusted INTEGER NOT NULL,
     stamp TEXT NOT NULL,       -- the files' sizes and times, which spare reading them
     digests TEXT NOT NULL      -- of their contents, by path
   ) WITHOUT ROWID;
   CREATE TABLE audit (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     project TEXT NOT NULL,
     record TEXT NOT NULL,
     hash TEXT NOT NULL         -- of this row and the hash before it
   );`,
  `CREATE TABLE program_trust (
     project TEXT NOT NULL,
     program TEXT NOT NULL,
     trusted INTEGER NOT NULL,
     stamp TEXT NOT NULL,       -- changes when what would run does
     PRIMARY KEY (project, program)
   ) WITHOUT ROWID;`,
  // Each folder that tongs was started in becomes a tree. `adoptTree` joins it to its repository's when that is opened.
  `CREATE TABLE turns (
     root TEXT PRIMARY KEY,
     owner TEXT,                -- the process whose turn it is
     command TEXT,              -- the call that is under way, for recovery after a crash
     alive_at INTEGER NOT NULL,
     revision INTEGER NOT NULL DEFAULT 0
   ) WITHOUT ROWID;
   INSERT INTO turns SELECT * FROM trees;
   DROP TABLE trees;
   CREATE TABLE trees (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     root TEXT NOT NULL,
     project TEXT NOT NULL,
     folder_id TEXT NOT NULL,   -- the root's identity on disk, which outlasts a rename
     parent_id INTEGER          -- if tongs made it, the tree that it is a copy of
   );
   CREATE INDEX trees_by_root ON trees (root);
   CREATE INDEX trees_by_folder ON trees (folder_id);
   INSERT INTO trees (root, project, folder_id)
     SELECT project, project, folder_id FROM conversations UNION SELECT project, project, folder_id FROM plans;
   INSERT INTO trees (root, project, folder_id)
     SELECT project, project, '' FROM (
       SELECT project FROM grants UNION SELECT project FROM trust UNION SELECT project FROM program_trust
       EXCEPT SELECT root FROM trees);
   ALTER TABLE conversations ADD COLUMN tree_id INTEGER;
   ALTER TABLE plans ADD COLUMN tree_id INTEGER;
   ALTER TABLE plans ADD COLUMN folder TEXT NOT NULL DEFAULT ''; -- where in the tree its paths and commands start
   ALTER TABLE changes ADD COLUMN tree_id INTEGER;
   ALTER TABLE undos ADD COLUMN tree_id INTEGER;
   UPDATE conversations SET tree_id =
     (SELECT id FROM trees WHERE root = conversations.project AND trees.folder_id = conversations.folder_id);
   UPDATE plans SET tree_id = (SELECT id FROM trees WHERE root = plans.project AND trees.folder_id = plans.folder_id);
   UPDATE changes SET tree_id = (SELECT tree_id FROM conversations WHERE conversations.id = session_id);
   UPDATE undos SET tree_id = (SELECT tree_id FROM conversations WHERE conversations.id = session_id);
   DROP INDEX conversations_by_project;
   DROP INDEX conversations_by_folder;
   ALTER TABLE conversations DROP COLUMN project;
   ALTER TABLE conversations DROP COLUMN folder_id;
   ALTER TABLE plans DROP COLUMN project;
   ALTER TABLE plans DROP COLUMN folder_id;
   CREATE INDEX conversations_by_tree ON conversations (tree_id);`,
  `CREATE TABLE worktrees (
     tree_id INTEGER PRIMARY KEY,
     id TEXT NOT NULL,
     session_id TEXT NOT NULL,  -- the conversation that it goes with
     title TEXT,
     name TEXT,                 -- if a person works in it
     branch TEXT,
     start TEXT,                -- the commit that the branch started from
     owner TEXT,                -- the process that uses it
     created_at INTEGER NOT NULL,
     ready_at INTEGER,          -- null while it is being made or removed
     base TEXT                  -- what it started with; the contents are in the git store
   );
   CREATE TABLE jobs (
     id TEXT PRIMARY KEY,
     tree_id INTEGER NOT NULL,
     conversation_id TEXT NOT NULL,
     title TEXT NOT NULL,
     options TEXT NOT NULL,     -- what its agent is started with
     pending TEXT,              -- a message that its log does not hold yet
     state TEXT NOT NULL,       -- 'running' or 'waiting' with a dead owner means that it was killed
     doing TEXT NOT NULL DEFAULT '',
     result TEXT,
     owner TEXT,
     updated_at INTEGER NOT NULL
   );`,
  // Looks at a tree now note extended attributes. An old one is kept only to tell what a killed command had changed.
  `CREATE TABLE rebuildable (project TEXT NOT NULL, path TEXT NOT NULL, PRIMARY KEY (project, path)) WITHOUT ROWID;
   DELETE FROM tree_folders WHERE root NOT IN (SELECT root FROM turns WHERE command IS NOT NULL);`,
  `ALTER TABLE conversations ADD COLUMN branch TEXT;
   CREATE TABLE holds (         -- the most that a process's requests under way can take from a shared budget
     owner TEXT NOT NULL,
     budget TEXT NOT NULL,
     amount REAL NOT NULL
   );`,
  // A step now notes where undo's record of it ends. Of a plan that was resumed under a later request, that is unknown.
  `UPDATE plan_transitions SET data = json_set(plan_transitions.data, '$.trail', json(trail)) FROM (
     SELECT plans.id AS plan,
       json_object('treeId', plans.tree_id, 'sessionId', session_id, 'until', min(changes.id)) AS trail
     FROM plans JOIN changes ON session_id = plans.data ->> 'sessionId' AND request_id = plans.data ->> 'requestId'
       JOIN entries ON entries.id = request_id AND entries.data ->> '$.message.typed' NOT GLOB '/plan *resume *'
     GROUP BY plans.id) WHERE plan = plan_id;`,
];
