import { expect, it } from 'vitest';
import { foreignHeader, isLoopback } from './loopback.js';

it.each(['127.0.0.1', '127.8.9.1', '::1', '0:0:0:0:0:0:0:1', 'localhost', 'LocalHost'])(
  'takes %s for loopback',
  (host) => expect(isLoopback(host)).toBe(true),
);

it.each(['', '0.0.0.0', '::', '192.0.2.1', '127.0.0.1.example', 'localhost.example'])(
  'does not take "%s" for loopback',
  (host) => expect(isLoopback(host)).toBe(false),
);

it.each([
  [{}, null],
  [{ host: '[::1]:8080' }, null],
  [{ host: 'localhost:8080', origin: 'http://localhost:8080' }, null],
  [{ host: 'site.example:8080', origin: 'http://site.example:8080' }, 'Host'],
  [{ host: 'localhost:8080', origin: 'http://localhost:3000' }, 'Origin'],
  [{ host: 'localhost:8080', origin: 'null' }, 'Origin'],
])('finds that in %j the foreign header is %s', (headers, header) => {
  expect(foreignHeader(headers)).toBe(header);
});
