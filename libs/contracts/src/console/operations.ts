import { z } from 'zod';

const deadLetterSchema = z.object({
  id: z.string().describe('PARTITION:OFFSET'),
  status: z.enum(['waiting', 'replayed', 'unsendable']),
  at: z.string(),
  origin: z.object({ topic: z.string(), partition: z.number(), offset: z.number() }).nullable(),
  reason: z.string(),
  bytes: z.number(),
});

export const deadLetterListSchema = z.object({
  source: z
    .enum(['kafka', 'embedded', 'no-brokers'])
    .describe('`embedded` has no dead letters. `no-brokers`: this API was started without --kafka'),
  total: z.int().describe('Offsets that the topic spans'),
  letters: z.array(deadLetterSchema).describe('The newest first, without their contents'),
});

export type DeadLetterList = z.infer<typeof deadLetterListSchema>;

export const replaySchema = z.object({
  sent: z.int(),
  replayedBefore: z.int(),
  skipped: z.array(z.object({ id: z.string(), cause: z.string() })),
});

export type Replay = z.infer<typeof replaySchema>;

export const undeliveredSchema = z.object({
  webhooks: z.array(
    z.object({
      name: z.string().describe('Its place in the configuration. A URL may hold a secret'),
      queued: z.int(),
      oldestAt: z.string().nullable(),
      disabled: z.boolean().describe('It answered 410'),
    }),
  ),
  setbacks: z
    .array(
      z.object({
        subject: z.string().describe('A channel, an address or a message'),
        error: z.string(),
        failures: z.int(),
        gone: z.boolean(),
        retryAt: z.string(),
      }),
    )
    .describe('Messages to people that failed, at most 200'),
});

export type Undelivered = z.infer<typeof undeliveredSchema>;
