import { expect, test } from 'vitest';
import { parseRestriction } from '../permissions/restriction.ts';
import { parseRule } from '../permissions/rule.ts';
import { canonicalHost, ruleFor, rulingOn } from './index.ts';

const to = (host: string, port = 443, sends = true) => ({ host: canonicalHost(host), port, sends });

test.each([
  'Network',
  'network(Example.Test.)',
  'Network(https://api.example.test/v1)',
  'Network(domain:api.example.test)',
  'Network(other.test, .example.test)',
  'Network("api.example.test:443")',
  'WebFetch(domain:example.test)',
])('the deny rule %s holds', (text) => {
  const rules = parseRestriction(text, { effect: 'deny', source: '' }) ?? [];
  expect(rulingOn(to('API.example.test.'), rules).restricted?.text).toBe(text);
});

test.each([
  ['Network(example.test)', to('api.example.test')],
  ['Network(*.example.test)', to('badexample.test')],
  ['Network(localhost:5432)', to('localhost', 5433)],
  ['WebFetch(domain:example.test)', to('example.test')],
  ['WebFetch', to('example.test', 443, false)],
])('the allow rule %s goes no further than it says', (text, connection) => {
  const rule = parseRule(text, { effect: 'allow', source: '' });
  expect(rulingOn(connection, rule ? [rule] : []).allowed).toBeUndefined();
});

test.each([to('0x7f.1', 5432), to('[::1]', 80, false), to('[2001:db8::1]', 22), to('bücher.test', 8443, false)])(
  'the rule that is offered for $host allows it',
  (connection) => {
    const rule = parseRule(ruleFor(connection), { effect: 'allow', source: '' });
    expect(rulingOn(connection, rule ? [rule] : []).named).toBeTruthy();
  },
);
