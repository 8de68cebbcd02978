import type { Fact, Rejection, Settings } from '@twinlake/contracts';
import { NO_CATALOG } from '@twinlake/dbt';
import { counted } from '@twinlake/insight';
import { readEvent } from '@twinlake/openlineage';
import { CommandError } from '../exit.js';
import { Intake } from '../intake.js';
import { Progress } from '../terminal/progress.js';
import { Base } from './base.js';
import { rememberQuery } from './model-query.js';
import type { ProposedEvent } from './placing.js';
import { isProposable } from './proposal.js';
import { isServer, serverFacts } from './server-facts.js';

export interface Sides {
  events: ProposedEvent[];
  base: Base;
  rejected: Rejection[];
  baseLacksCatalog: boolean;
}

export interface Sources {
  proposal: readonly string[];
  base: readonly string[];
  token?: string | undefined;
}

export async function readSides(sources: Sources, settings: Settings): Promise<Sides> {
  if (sources.proposal.some(isServer)) {
    throw new CommandError('a server can only be the base: give it after --against');
  }
  if (sources.proposal.includes('-') && sources.base.includes('-')) {
    throw new CommandError('standard input can be the proposal or the base, but not both');
  }
  const events: ProposedEvent[] = [];
  const ofProposal = await readInputs(sources.proposal, settings, (facts, event) => {
    events.push({ event, facts: facts.filter(isProposable) });
  });

  const base = new Base(settings);
  const add = (facts: readonly Fact[]): void => {
    for (const fact of facts) base.add(fact);
  };
  for (const url of sources.base.filter(isServer)) await readServer(url, sources.token, add);
  const files = sources.base.filter((source) => !isServer(source));
  const ofBase = files.length > 0 ? await readInputs(files, settings, add) : null;
  const rejected = [...ofProposal.rejected, ...(ofBase?.rejected ?? [])];
  return { events, base, rejected, baseLacksCatalog: ofBase?.excused.has(NO_CATALOG) ?? false };
}

async function readInputs(
  sources: readonly string[],
  settings: Settings,
  take: (facts: Fact[], event: unknown) => void,
): Promise<Intake> {
  // `dbt compile` writes no catalog, and the check then reads columns from SQL.
  const intake = new Intake(settings, new Progress(process.stderr), [NO_CATALOG]);
  await intake.read(sources, (events) =>
    events.flatMap((event, index) => {
      const reading = readEvent(event, Date.now());
      if (!reading.ok) return { index, reason: reading.reason };
      rememberQuery(event, reading.facts);
      take(reading.facts, event);
      return [];
    }),
  );
  return intake;
}

async function readServer(
  url: string,
  token: string | undefined,
  take: (facts: Fact[]) => void,
): Promise<void> {
  const progress = new Progress(process.stderr);
  let count = 0;
  try {
    for await (const facts of serverFacts(url, token)) {
      take(facts);
      count += facts.length;
      progress.update(`${counted(count, 'fact')} so far, from the server`);
    }
  } finally {
    progress.clear();
  }
  if (count === 0) throw new CommandError('nothing to check against: the server knows no tables');
}
