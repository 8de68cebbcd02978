import { expect } from 'vitest';
import { query } from '../infra/postgres.js';

// The database itself notes who writes the detector's state in each term, so the record does not
// rest on anything that a detector says. A replica is known by its connection's application name.

const TRIGGERS = `
  CREATE TABLE witness (epoch bigint, replica text, PRIMARY KEY (epoch, replica));
  CREATE FUNCTION testify() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO witness SELECT epoch, current_setting('application_name') FROM detector_state
    ON CONFLICT DO NOTHING;
    RETURN NULL;
  END $$;
  CREATE TRIGGER witness AFTER UPDATE OF epoch, commits, offsets ON detector_state
    FOR EACH ROW EXECUTE FUNCTION testify();
  CREATE TRIGGER witness AFTER INSERT OR DELETE ON retained_facts
    FOR EACH ROW EXECUTE FUNCTION testify();
  CREATE TRIGGER witness AFTER INSERT OR UPDATE ON findings
    FOR EACH ROW EXECUTE FUNCTION testify();
  CREATE TRIGGER witness AFTER INSERT ON finding_events
    FOR EACH ROW EXECUTE FUNCTION testify()`;

/** The database must be migrated, and no detector may have started. */
export async function installWitness(url: string): Promise<void> {
  await query(url, TRIGGERS);
}

/** Who began the present term, and how many commits there have been in all. */
export async function presentTerm(url: string) {
  const sql = 'SELECT replica, commits FROM detector_state JOIN witness USING (epoch)';
  const [term] = await query<{ replica: string; commits: string }>(url, sql);
  return term;
}

/** Gives the number of terms. */
export async function expectOneWriterATerm(url: string): Promise<number> {
  const sql = 'SELECT epoch, array_agg(replica) AS writers FROM witness GROUP BY epoch';
  const terms = await query<{ epoch: string; writers: string[] }>(url, sql);
  expect(terms.length).toBeGreaterThan(0);
  const shared = terms.filter(({ writers }) => writers.length > 1);
  expect(shared, 'terms in which two detectors wrote').toEqual([]);
  return terms.length;
}
