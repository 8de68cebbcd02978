import { auditEntrySchema, resultsSchema } from '@twinlake/contracts';
import { decisionRequestSchema, decisionResultSchema } from '@twinlake/decisions';
import { compile, type JSONSchema } from 'json-schema-to-typescript';
import { JSON_SCHEMAS, toJsonSchema } from './json-schemas.js';

const BANNER = '// Generated from the contracts by `npm run contracts`.\n\n';

export async function eventTypes(): Promise<string> {
  const { duplicateEvent, finding } = JSON_SCHEMAS;
  return BANNER + (await typesOf(withProperties(duplicateEvent, { data: finding })));
}

export async function decisionTypes(): Promise<string> {
  const entry = toJsonSchema(auditEntrySchema, 'AuditEntry', 'A decision, or a step of a removal');
  const result = toJsonSchema(decisionResultSchema, 'DecisionResult', 'What was recorded');
  const schemas = [
    toJsonSchema(decisionRequestSchema, 'DecisionRequest', 'What a person decides on a finding'),
    withProperties(result, { decision: entry }),
    toJsonSchema(resultsSchema, 'Results', 'What has come of the decisions'),
  ];
  return BANNER + (await Promise.all(schemas.map(typesOf))).join('\n');
}

type Titled = ReturnType<typeof toJsonSchema>;

function withProperties(schema: Titled, properties: Record<string, Titled>): Titled {
  return { ...schema, properties: { ...schema.properties, ...properties } };
}

/** Plain interfaces, so that the package's declarations need neither zod nor a type check. */
function typesOf(schema: Titled): Promise<string> {
  const options = { additionalProperties: false, bannerComment: '', format: false };
  return compile(schema as JSONSchema, schema.title, options);
}
