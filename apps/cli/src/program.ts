import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { addAudit } from './commands/audit.js';
import { addCheck } from './commands/check.js';
import { addDeadLetters } from './commands/dead-letters.js';
import { addDecide } from './commands/decide.js';
import { addDemo } from './commands/demo.js';
import { addDetect } from './commands/detect.js';
import { addDoctor } from './commands/doctor.js';
import { addExplain } from './commands/explain.js';
import { addExport } from './commands/export.js';
import { addFindings } from './commands/findings.js';
import { addImport } from './commands/import.js';
import { addMigrate } from './commands/migrate.js';
import { addNotifyPreview } from './commands/notify-preview.js';
import { addNotify } from './commands/notify.js';
import { addPairs } from './commands/pairs.js';
import { addPlan } from './commands/plan.js';
import { addPromoteHistory } from './commands/promote-history.js';
import { addPromote } from './commands/promote.js';
import { addResults } from './commands/results.js';
import { addScan } from './commands/scan.js';
import { addSend } from './commands/send.js';
import { addServe } from './commands/serve.js';
import { addTables } from './commands/tables.js';
import { addWatch } from './commands/watch.js';
import { CommandError, EXIT } from './exit.js';
import { examples } from './options.js';
import { warn } from './terminal/output.js';

const COMMANDS = [
  addScan,
  addTables,
  addPairs,
  addExplain,
  addPlan,
  addCheck,
  addNotifyPreview,
  addSend,
  addServe,
  addWatch,
  addFindings,
  addDecide,
  addAudit,
  addResults,
  addDeadLetters,
  addDetect,
  addNotify,
  addPromote,
  addPromoteHistory,
  addDoctor,
  addMigrate,
  addExport,
  addImport,
  addDemo,
];

const EXIT_HELP = `
Exit status:
  0  done, even if some lines were rejected
  1  --fail-on or --strict was met, or a check of doctor failed
  2  bad usage, bad configuration or no readable input
  3  a fault in Twinlake or in its storage`;

/** Runs one command line, and returns its exit status. */
export async function run(args: readonly string[]): Promise<number> {
  const program = new Command('twinlake')
    .description('Finds duplicate tables in a data lake from OpenLineage events.')
    .version(packageVersion())
    .exitOverride()
    .showHelpAfterError('Add --help for the options and examples.')
    .addHelpText('after', examples('demo', 'scan events.jsonl', 'serve', 'scan --help'))
    .addHelpText('after', EXIT_HELP);
  for (const addCommand of COMMANDS) addCommand(program);

  try {
    await program.parseAsync(args, { from: 'user' });
    return EXIT.done;
  } catch (error) {
    return reportFailure(error);
  }
}

/** The path starts from the bundle in dist/, in a checkout and in an installed package alike. */
function packageVersion(): string {
  const manifest = readFileSync(new URL('../package.json', import.meta.url), 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}

function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage;
  if (error instanceof CommandError) {
    warn(`twinlake: ${error.message}`, ...error.details.map((line) => `  ${line}`));
    return error.status;
  }
  // Node's own status for a crash is 1, which a CI gate would take for findings.
  console.error(error);
  return EXIT.fault;
}
