import { ConfigError, loadSettings } from '@twinlake/config';
import {
  type Preset,
  reviewInForce,
  type ReviewSettings,
  type Settings,
} from '@twinlake/contracts';
import { CommandError } from './exit.js';
import { warn } from './terminal/output.js';

export interface SettingsOptions {
  config?: string;
  preset?: Preset;
}

export async function settingsFrom({ config, preset }: SettingsOptions): Promise<Settings> {
  try {
    const settings = await loadSettings({ file: config, preset, env: process.env });
    if (settings.review && !reviewInForce(settings))
      warn('review has no effect under the ifood preset.');
    return settings;
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    throw new CommandError('bad configuration', error.message.split('\n'));
  }
}

/** What `--review` is to use. */
export function requiredReview(settings: Settings): ReviewSettings {
  const review = reviewInForce(settings);
  if (review) return review;
  throw new CommandError(
    settings.preset === 'ifood'
      ? '--review needs the default preset'
      : '--review needs a model: set review.provider, review.url and review.model in --config',
  );
}
