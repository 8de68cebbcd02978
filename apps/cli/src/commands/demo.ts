import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TwinlakeClient } from '@twinlake/client';
import { hasCredentials, type Finding, type Settings } from '@twinlake/contracts';
import { counted } from '@twinlake/insight';
import { HttpEmitter } from '@twinlake/openlineage';
import { Option, type Command } from 'commander';
import { CommandError, EXIT, messageOf } from '../exit.js';
import { portOrAny } from '../free-port.js';
import { dataOption, DEFAULT_PORT, hostOption, portOption } from '../hosting-options.js';
import { hostServer, type RunningServer } from '../hosting.js';
import { addCommand, examples } from '../options.js';
import { settingsFrom, type SettingsOptions } from '../settings.js';
import { findingsSection } from '../report/findings-section.js';
import { joinSections } from '../report/layout.js';
import { print, warn } from '../terminal/output.js';

interface DemoOptions extends SettingsOptions {
  port?: number;
  host: string;
  data?: string;
  to?: string;
}

export function addDemo(program: Command): void {
  addCommand(program, 'demo', 'Run the server on a small generated lake, and print its findings')
    .addOption(
      portOption(`port to listen on (default: ${DEFAULT_PORT}, or a free one if that is taken)`),
    )
    .addOption(hostOption())
    .addOption(dataOption('folder for the database (default: a temporary one, removed on exit)'))
    .addOption(
      new Option(
        '--to <url>',
        'only post the lake to a running server, with the token in TWINLAKE_TOKEN',
      ).conflicts(['port', 'host', 'data']),
    )
    .addHelpText(
      'after',
      examples('demo', 'demo --preset ifood --port 9000', 'demo --to http://127.0.0.1:8080'),
    )
    .action(demo);
}

async function demo(options: DemoOptions): Promise<void> {
  if (options.to !== undefined)
    return print([(await postLake(options.to, process.env.TWINLAKE_TOKEN)).report]);
  const { settings, token } = withOwnToken(await settingsFrom(options));
  const { host } = options;
  const port = options.port ?? (await portOrAny(host, DEFAULT_PORT));
  const data = options.data ?? (await mkdtemp(join(tmpdir(), 'twinlake-demo-')));
  try {
    warn('Starting the server. A new database takes a few seconds.');
    await hostServer({ host, port, data, settings }, (server) => showLake(server, token));
  } finally {
    if (options.data === undefined) await rm(data, { recursive: true, force: true });
  }
}

/** If the server will ask for tokens, the demo needs one that may both post and read. */
function withOwnToken(settings: Settings): { settings: Settings; token?: string } {
  if (!hasCredentials(settings.auth)) return { settings };
  const token = randomUUID();
  const tokens = [...settings.auth.tokens, { token, role: 'admin' as const }];
  return { settings: { ...settings, auth: { ...settings.auth, tokens } }, token };
}

async function postLake(
  url: string,
  token: string | undefined,
): Promise<{ report: string; oneMoreCopy: unknown }> {
  const { demoLake } = await import('@twinlake/lake-generator');
  const { events, oneMoreCopy } = demoLake(Date.now());
  const post = async (): ReturnType<HttpEmitter['send']> =>
    new HttpEmitter({ url, token }).send(events);
  const { accepted, refused } = await post().catch((fault: unknown) => {
    throw new CommandError(messageOf(fault));
  });
  if (refused.length > 0) {
    const reasons = refused.map(({ reason }) => reason);
    throw new CommandError('the server refused events of the demo lake', reasons, EXIT.fault);
  }
  const report = `Posted ${counted(accepted, 'OpenLineage event')} of a generated bronze, silver and gold lake.`;
  return { report, oneMoreCopy };
}

async function showLake(server: RunningServer, token: string | undefined): Promise<void> {
  const { report, oneMoreCopy } = await postLake(server.url, token);
  await server.caughtUp();

  await print(
    joinSections([
      [report],
      findingsSection(await fetchFindings(server.url, token), Infinity),
      nextSteps(server.url, oneMoreCopy, token !== undefined),
      [
        `Twinlake is listening on ${server.url}`,
        'Open that address in a browser for the console. Press Ctrl-C to stop.',
      ],
    ]),
  );
}

async function fetchFindings(url: string, token: string | undefined): Promise<Finding[]> {
  const findings: Finding[] = [];
  try {
    for await (const one of new TwinlakeClient({ url, token }).findings()) findings.push(one);
  } catch (fault) {
    throw new CommandError(messageOf(fault), [], EXIT.fault);
  }
  return findings;
}

function nextSteps(url: string, event: unknown, needsToken: boolean): string[] {
  const curl = needsToken ? 'curl -H "Authorization: Bearer $TWINLAKE_TOKEN"' : 'curl';
  return [
    'In another terminal, create one more copy:',
    `  ${curl} ${url}/api/v1/lineage -H 'Content-Type: application/json' -d '${JSON.stringify(event)}'`,
    '',
    'Then see its finding:',
    `  ${curl} ${url}/api/v1/findings`,
  ];
}
