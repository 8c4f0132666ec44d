#!/usr/bin/env node
// Stands in for the person's browser. The test servers approve at once and redirect back to tongs.
await fetch(process.argv[2]);
