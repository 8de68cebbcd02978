import { z } from 'zod';

const nodeSchema = z.object({
  id: z.string(),
  namespace: z.string(),
  name: z.string(),
  kind: z.enum(['table', 'view', 'temporary', 'stream', 'dropped', 'job']),
  role: z
    .enum(['subject', 'keeper', 'twin', 'reader'])
    .nullable()
    .describe('A `reader` would break if the subject were removed'),
  hasFinding: z.boolean(),
  more: z
    .object({ upstream: z.int(), downstream: z.int() })
    .describe('Its direct neighbours that the graph leaves out'),
});

export type GraphNode = z.infer<typeof nodeSchema>;

export const graphSchema = z.object({
  nodes: z.array(nodeSchema),
  edges: z.array(
    z.object({
      from: z.string(),
      to: z.string(),
      kind: z
        .enum(['direct', 'mutual', 'distant'])
        .describe('`mutual`: each is built from the other. `distant`: by a path too long to show'),
    }),
  ),
});

export type Graph = z.infer<typeof graphSchema>;
