packages:
  - packages/*
onlyBuiltDependencies:
  - esbuild
savePrefix: ""
ignoredBuiltDependencies:
  - "@google/genai"
  - "@photostructure/sqlite"
  - core-js
  - protobufjs
overrides:
  # The last releases that run on Node 20.
  "@azure/abort-controller": 2.1.2
  "@azure/core-auth": 1.10.1
  "@azure/core-client": 1.10.2
  "@azure/core-rest-pipeline": 1.24.0
  "@azure/core-tracing": 1.3.1
  "@azure/core-util": 1.13.1
  "@azure/logger": 1.3.0
  "@typespec/ts-http-runtime": 0.3.6
  # 20 MB that only browsers use.
  "@azure/identity>@azure/msal-browser": "-"
