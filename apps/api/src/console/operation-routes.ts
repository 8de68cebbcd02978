import { deadLetterListSchema, replaySchema, undeliveredSchema } from '@twinlake/contracts/console';
import type { Route } from '@twinlake/service';
import { z } from 'zod';

export const LETTERS_SHOWN = 100;
export const REPLAY_BYTES = 64 * 1024;

const ID_RULE = 'must be PARTITION:OFFSET, as 0:17';

export const replayRequestSchema = z.strictObject({
  ids: z
    .array(
      z.string(ID_RULE).regex(/^(0|[1-9]\d{0,8}):(0|[1-9]\d{0,14})$/, ID_RULE),
      'must be a list of ids, or null',
    )
    .nullable()
    .describe('Null stands for every letter that waits'),
});

const away = { 503: 'Kafka does not answer, or has no such topic' };

export const OPERATION_ROUTES = {
  deadLetters: {
    id: 'listDeadLetters',
    method: 'get',
    path: '/api/v1/dead-letters',
    permission: 'operate',
    summary: 'List the latest Kafka messages that could not be read',
    answer: { description: `At most ${LETTERS_SHOWN} letters`, schema: deadLetterListSchema },
    refusals: away,
  },
  replay: {
    id: 'replayDeadLetters',
    method: 'post',
    path: '/api/v1/dead-letters/replay',
    permission: 'operate',
    summary: 'Publish dead letters again to the topics that they came from',
    body: replayRequestSchema,
    answer: { description: 'What was sent, and what was not', schema: replaySchema },
    refusals: {
      ...away,
      400: 'The body is not valid',
      404: 'No dead letter has one of the ids, and nothing was sent',
      409: 'This server has no Kafka',
    },
  },
  undelivered: {
    id: 'getUndelivered',
    method: 'get',
    path: '/api/v1/undelivered',
    permission: 'read',
    summary: 'List the webhooks that are behind, and the messages that failed',
    answer: { description: 'What waits for another try', schema: undeliveredSchema },
  },
} satisfies Record<string, Route>;
