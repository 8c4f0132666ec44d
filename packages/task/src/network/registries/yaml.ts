// A module of its own, since the bundle gives a dynamically imported CommonJS package no named exports.
export { parse } from 'yaml';
