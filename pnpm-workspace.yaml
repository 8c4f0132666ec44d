packages:
  - packages/*
onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
savePrefix: ""
ignoredBuiltDependencies:
  - "@google/genai"
  - protobufjs
