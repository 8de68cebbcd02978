// The baseline: start Node, read the file and parse each line, keeping nothing.
import { readFileSync } from 'node:fs';

for (const line of readFileSync(process.argv[2], 'utf8').split('\n')) {
  if (line !== '') JSON.parse(line);
}
