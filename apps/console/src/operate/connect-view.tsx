import { Card, Note } from '@twinlake/panels';
import type { ReactNode } from 'react';
import { Snippet } from '../parts/snippet.js';
import { useSession } from '../server/session.js';
import { OperateHead } from './operate-head.js';

const TOKEN = 'TOKEN';

interface Source {
  name: string;
  advice: string;
  settings: (url: string, token: string | null) => (string | null)[];
}

const SOURCES: readonly Source[] = [
  {
    name: 'Files that you have',
    advice: 'OpenLineage events, or the target folder of a dbt project.',
    settings: (url, token) =>
      ['events.jsonl.gz', 'target/'].map(
        (input) => `${token ? `TWINLAKE_TOKEN=${token} ` : ''}twinlake send ${input} --to ${url}`,
      ),
  },
  {
    name: 'dbt',
    advice: 'Install openlineage-dbt. The catalog gives the events every column.',
    settings: (url, token) => [
      'dbt docs generate',
      `OPENLINEAGE_URL=${url} ${token ? `OPENLINEAGE_API_KEY=${token} ` : ''}dbt-ol run`,
    ],
  },
  {
    name: 'Spark',
    advice: 'Add the package openlineage-spark, and these lines to spark-defaults.conf.',
    settings: (url, token) => [
      'spark.extraListeners=io.openlineage.spark.agent.OpenLineageSparkListener',
      'spark.openlineage.transport.type=http',
      `spark.openlineage.transport.url=${url}`,
      token && 'spark.openlineage.transport.auth.type=api_key',
      token && `spark.openlineage.transport.auth.apiKey=${token}`,
    ],
  },
  {
    name: 'Airflow',
    advice: 'Install apache-airflow-providers-openlineage, and add this to airflow.cfg.',
    settings: (url, token) => {
      const auth = token ? { type: 'api_key', apiKey: token } : undefined;
      return ['[openlineage]', `transport = ${JSON.stringify({ type: 'http', url, auth })}`];
    },
  },
];

export function ConnectView(): ReactNode {
  return (
    <>
      <OperateHead />
      <Sources />
    </>
  );
}

export function Sources(): ReactNode {
  const token = useSession().via === 'loopback' ? null : TOKEN;
  const url = new URL('.', location.href).href.replace(/\/$/, '');
  return (
    <>
      <Note tone="accent">
        {token === null ? (
          <>
            This server takes events from its own machine only. For others, set{' '}
            <code>auth.tokens</code> and <code>--host</code>.
          </>
        ) : (
          <>
            Replace <code>{TOKEN}</code> with a token that has the role <code>ingest</code>.
          </>
        )}{' '}
        In a cluster, send to the <code>ingest</code> role, or to Kafka.
      </Note>
      <div className="halves">
        {SOURCES.map(({ name, advice, settings }) => (
          <Card key={name} title={name}>
            <p className="quiet">{advice}</p>
            <Snippet text={settings(url, token).filter(Boolean).join('\n')} />
          </Card>
        ))}
      </div>
    </>
  );
}
