import { counted } from '@twinlake/insight';
import type { Diagnosis } from '@twinlake/server/doctor';
import type { Command } from 'commander';
import { CommandError, EXIT } from '../exit.js';
import { kafkaOption } from '../kafka-option.js';
import { keepingOf, withKeepingOptions, type KeepingOptions } from '../keeping.js';
import { addCommand, choice, examples } from '../options.js';
import { settingsFrom } from '../settings.js';
import { print, printJson } from '../terminal/output.js';

interface DoctorOptions extends KeepingOptions {
  kafka?: string[];
  format: 'table' | 'json';
}

const MARKS = { ok: 'ok     ', warning: 'warning', failed: 'FAILED ' };

export function addDoctor(program: Command): void {
  withKeepingOptions(
    addCommand(
      program,
      'doctor',
      'Try all that the server would use, and say how to mend what fails',
    ),
  )
    .addOption(kafkaOption())
    .addOption(choice('--format <name>', 'form of the report', ['table', 'json']).default('table'))
    .addHelpText(
      'after',
      examples(
        'doctor --config twinlake.yaml',
        'doctor --config twinlake.yaml --kafka kafka:9092 --database postgres://twinlake@db/twinlake',
      ),
    )
    .action(doctor);
}

async function doctor(options: DoctorOptions, command: Command): Promise<void> {
  const settings = await settingsFrom(options);
  const { kafka: brokers = null, database, data } = options;
  const keeping = brokers && !database && !data ? null : keepingOf(command);
  const { diagnose } = await import('@twinlake/server/doctor');
  const checks = await diagnose({ settings, brokers, keeping });
  await (options.format === 'json' ? printJson({ checks }) : print(checks.flatMap(linesOf)));
  const failures = checks.filter(({ status }) => status === 'failed').length;
  if (failures > 0)
    throw new CommandError(`${counted(failures, 'check')} failed`, [], EXIT.findings);
}

function linesOf({ subject, status, detail, remedy }: Diagnosis): string[] {
  return [`${MARKS[status]}  ${subject}: ${detail}`, ...(remedy ? [`         ${remedy}`] : [])];
}
