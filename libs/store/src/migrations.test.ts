import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { MIGRATIONS, temporaryFolder, useDatabase } from './testing/index.js';
import { migrate, readMigrations } from './migrations.js';

const database = useDatabase();
const first = 'CREATE TABLE a (x int);\nINSERT INTO a VALUES (1);\n';
const second = 'INSERT INTO a VALUES (2);';

async function apply(scripts: Record<string, string>) {
  const folder = await temporaryFolder();
  for (const [name, script] of Object.entries(scripts)) {
    await mkdir(join(folder, name));
    await writeFile(join(folder, name, 'migration.sql'), script);
  }
  await migrate(database.driver(), await readMigrations(folder));
}

it('applies each migration once, in order', async () => {
  await apply({ '1_first': first });
  await apply({ '2_second': second, '1_first': first });
  await apply({ '2_second': second, '1_first': first });
  expect(await database.sql('SELECT x FROM a ORDER BY x')).toEqual([{ x: 1 }, { x: 2 }]);
});

it('applies nothing if one migration fails', async () => {
  await expect(apply({ '1_first': first, '2_second': 'SELECT 1 / 0' })).rejects.toThrow('zero');
  expect(await database.sql("SELECT to_regclass('a') AS a")).toEqual([{ a: null }]);
});

it('refuses a database from a newer version', async () => {
  await apply({ '1_first': first, '2_second': second });
  await expect(apply({ '1_first': first })).rejects.toThrow(/2_second.*newer Twinlake/);
});

it('refuses a migration that has changed, unless only in its line ends', async () => {
  await apply({ '1_first': first });
  await apply({ '1_first': first.replaceAll('\n', '\r\n') });
  await expect(apply({ '1_first': first + second })).rejects.toThrow('1_first has changed');
});

it("keeps released migrations as they are in users' databases", async () => {
  expect(await readMigrations(MIGRATIONS)).toMatchObject([
    {
      name: '20261225000000_initial',
      checksum: 'd4791a5c643f61b36e281067065cd1c7118da7128bb26ebdbc60c8c1f746c4e2',
    },
    {
      name: '20261225210000_webhooks',
      checksum: '6fc15bea7aa269dc83b06808b7f20c9d3052ba98f41fbc25459c8be751b6c840',
    },
    {
      name: '20261226050000_checks',
      checksum: 'a24b7946b2162ac75781974d535d41739e0362a3f20303aff7225a16529632b6',
    },
    {
      name: '20261226060000_decisions',
      checksum: 'b813020515be83beb66306ee1ca68df88a20daea28aaa6f3ae341a62a46b3257',
    },
    {
      name: '20261226070000_notices',
      checksum: 'ab45d16110d2ef87a90bd60bf8dfc03898b33c200cc05302ec2b1fc109501641',
    },
    {
      name: '20261226100000_reviews',
      checksum: '5c9576570f7be21aa26639c16cdb44ced2775c0d4aa8c54652d8d0fca67518e4',
    },
    {
      name: '20261229120000_console',
      checksum: '85eb3efe6f14c37caa8fd4ba02bbdd37cc15ce41cd596ec958492581bf3be12f',
    },
    {
      name: '20261229230000_chores',
      checksum: 'c2355f35f5dea0d902fcf4feca3bfcc399e8be7d0dd632a89fbb9570de204d0d',
    },
    {
      name: '20261230000000_traces',
      checksum: 'bac139d37ca0f381b205fe818ba908809cb6cf3a3281fb1703c634d30304b77d',
    },
  ]);
});
