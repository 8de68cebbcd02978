import { describe, expect, it } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { twinlake } from '../support/cli.js';

describe('usage', () => {
  it("prints the package's version", async () => {
    expect(await twinlake(['--version'])).toMatchObject({
      status: 0,
      stdout: `${manifest.version}\n`,
    });
  });

  it.each(['scan', 'tables', 'pairs', 'explain', 'send', 'serve', 'demo'])(
    'has examples and the shared options in the help of %s',
    async (command) => {
      const { status, stdout } = await twinlake([command, '--help']);
      expect(status).toBe(0);
      expect(stdout).toContain(`Examples:\n  twinlake ${command}`);
      expect(stdout).toMatch(/--config[^]+--preset/);
    },
  );

  it.each([
    ['', 'Examples:'],
    ['scna x', 'Did you mean scan?'],
    ['scan', "missing required argument 'input'"],
    ['scan x --format pdf', 'Choose one of table, json, csv, html'],
    ['scan x --limit many', 'Give a whole number, or all'],
    ['pairs x', '--stage'],
    ['explain x --table a', 'exactly twice'],
    ['send x --to localhost:8080', 'http://'],
    ['serve --port 70000', 'from 0 to 65535'],
  ])('exits 2 on "%s"', async (commandLine, message) => {
    const { status, stdout, stderr } = await twinlake(commandLine.split(' ').filter(Boolean));
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toContain(message);
  });
});
