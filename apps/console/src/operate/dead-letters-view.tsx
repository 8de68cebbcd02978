import type { DeadLetterList, Replay } from '@twinlake/contracts/console';
import { counted, formatBytes, formatCount } from '@twinlake/insight';
import { Badge, Card, Note, Time, type Tone } from '@twinlake/panels';
import type { ReactNode } from 'react';
import { Empty, Loaded } from '../parts/loaded.js';
import { dotted, Row } from '../parts/row.js';
import { useAnswer } from '../server/answers.js';
import { useCommand } from '../server/session.js';
import { OperateHead } from './operate-head.js';

const NONE: Record<DeadLetterList['source'], [string, string]> = {
  kafka: ['No dead letters', 'Every message from Kafka could be read.'],
  embedded: [
    'No dead letters',
    'Without Kafka, a bad event is refused at once, and its sender is told why.',
  ],
  'no-brokers': [
    'Dead letters cannot be read here',
    'Start the api role with --kafka to see them.',
  ],
};

const TONES: Record<DeadLetterList['letters'][number]['status'], Tone> = {
  waiting: 'warn',
  replayed: 'good',
  unsendable: 'bad',
};

export function DeadLettersView(): ReactNode {
  const answer = useAnswer<DeadLetterList>('dead-letters');
  return (
    <>
      <OperateHead />
      <Loaded answer={answer} what="the dead letters">
        {(list) =>
          list.letters.length === 0 ? (
            <Empty title={NONE[list.source][0]}>{NONE[list.source][1]}</Empty>
          ) : (
            <Letters list={list} />
          )
        }
      </Loaded>
    </>
  );
}

function Letters({ list: { total, letters } }: { list: DeadLetterList }): ReactNode {
  const replay = useCommand<Replay>('api/v1/dead-letters/replay');
  const button = (label: string, ids: string[] | null): ReactNode => (
    <button
      className="small"
      disabled={replay.isPending}
      onClick={() => {
        replay.mutate({ ids });
      }}
    >
      {label}
    </button>
  );
  return (
    <Card title="Messages that could not be read" aside={button('Replay all', null)}>
      <p className="quiet">
        {total > letters.length && `The newest ${letters.length} of ${formatCount(total)}. `}
        Replay sends a message back to its topic, so mend the cause first.
      </p>
      {replay.error && <Note tone="bad">{replay.error.message}.</Note>}
      {replay.data && (
        <Note tone={replay.data.skipped.length > 0 ? 'bad' : 'good'}>
          Sent {counted(replay.data.sent, 'message')} again.
          {replay.data.skipped.slice(0, 10).map(({ id, cause }) => ` ${id}: ${cause}.`)}
        </Note>
      )}
      <ul className="rows">
        {letters.map(({ id, status, at, origin, reason, bytes }) => (
          <Row
            key={id}
            detail={
              <>
                <Time at={at} /> ·{' '}
                {dotted(
                  origin &&
                    `${origin.topic}, partition ${origin.partition}, offset ${origin.offset}`,
                  formatBytes(bytes),
                  `id ${id}`,
                )}
              </>
            }
            aside={
              <>
                <Badge tone={TONES[status]}>{status}</Badge>
                {status === 'waiting' && button('Replay', [id])}
              </>
            }
          >
            {reason}
          </Row>
        ))}
      </ul>
    </Card>
  );
}
