import { DEFAULT_NOTIFY, type Contact } from '@twinlake/contracts';
import { expect, it } from 'vitest';
import { Directory } from './directory.js';

const contact = (ways: Partial<Contact>): Contact => ({
  slack: null,
  teams: null,
  email: null,
  members: [],
  language: null,
  ...ways,
});

const directory = new Directory({
  ...DEFAULT_NOTIFY,
  contacts: {
    Ana: contact({ slack: 'UANA', teams: 'https://flow.example/HUSH', email: 'Ana@b.example' }),
    'team:pay': contact({ slack: 'CPAY', members: ['UBIA'] }),
    'team:ops': contact({ slack: 'COPS' }),
    'user:ops': contact({ slack: 'UOPS' }),
    'boss@a.example': contact({ slack: 'UAIDE' }),
  },
  fallbacks: { Fintech: contact({ slack: 'UFIN' }), '*': contact({ slack: 'UALL' }) },
  emailDomains: ['a.example'],
  slack: { botToken: '', appToken: null, signingSecret: null, admins: ['UADMIN'], apiUrl: '' },
  smtp: { url: '', from: '' },
});

function reached(owners: string[], domain: string | null = null, gone = /^$/) {
  const { recipients, detour } = directory.route({ owners, domain }, ({ id }) => gone.test(id));
  return [...recipients.map(({ address }) => address.id), ...(detour ? [detour.cause] : [])];
}

it.each([
  ['USER:ana', 'UANA'],
  ['@ana', 'UANA'],
  ['urn:li:corpuser:ana', 'UANA'],
  ['Pay', 'CPAY'],
  ['user:ops', 'UOPS'],
  ['mailto:Kai@A.example', 'kai@a.example'],
  ['user:boss@a.example', 'UAIDE'],
])('finds %s', (owner, id) => {
  expect(reached([owner])).toEqual([`slack:${id}`]);
});

it.each([
  'user:pay',
  'ops',
  'constructor',
  'kai@b.example',
  'kai@a.example.b.example',
  'kai@b.example@a.example',
  'x@b.example,kai@a.example',
  '\u212Aai@a.example',
])('does not guess who %s is', (owner) => {
  expect(reached([owner])).toEqual(['slack:UALL', 'no-contact']);
});

it("tries an owner's ways in order, then the domain's fallback, then the last", () => {
  expect(reached(['ana', 'user:ana', 'unknown'], 'fintech')).toEqual(['slack:UANA']);
  expect(reached(['ana'], null, /slack/)).toEqual([expect.stringMatching(/^teams:[\da-f]{16}$/)]);
  expect(reached(['ana'], null, /slack|teams/)).toEqual(['email:ana@b.example']);
  expect(reached(['pay', 'ana'], 'fintech', /CPAY/)).toEqual(['slack:UANA']);
  expect(reached(['pay'], 'fintech', /CPAY/)).toEqual(['slack:UFIN', 'gone']);
  expect(reached([], 'fintech', /UFIN/)).toEqual(['slack:UALL', 'no-owner']);
  expect(reached(['pay'], 'fintech', /slack/)).toEqual(['gone']);
});

it.each([
  ['UANA', null, 'ana', true],
  ['UOTHER', 'ana@B.example', 'ana', true],
  ['UBIA', null, 'pay', true],
  ['UKAI', 'Kai@a.example', 'user:kai@a.example', true],
  ['UFIN', null, 'ana', true],
  ['UADMIN', null, 'ana', true],
  ['UALL', null, 'ana', false],
  ['UANA', null, 'pay', false],
  ['UOTHER', null, 'kai@a.example', false],
  ['UOTHER', 'not an address', 'pay', false],
  ['UKAI', 'kai@b.example', 'kai@b.example', false],
])('says whether %s (%s) may decide for %s: %s', (id, email, owner, may) => {
  expect(directory.slackUserMayDecide({ id, email }, { owners: [owner], domain: 'fintech' })).toBe(
    may,
  );
});
