import { join } from 'node:path';
import { ConfigError, loadSettings } from '@twinlake/config';
import type { Reader } from '../case.js';
import { inFolder } from './folder.js';

const env = { TOKEN: 's3cret', EMPTY: '' };

export const readConfiguration: Reader = (files) =>
  inFolder(files, async (folder) => {
    try {
      await loadSettings({ file: join(folder, 'twinlake.yaml'), env });
      return null;
    } catch (error) {
      if (error instanceof ConfigError) return error.message.replaceAll(`${folder}/`, '');
      throw error;
    }
  });
