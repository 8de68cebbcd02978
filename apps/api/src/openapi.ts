import { findingSchema } from '@twinlake/contracts';
import { findingEventSchema } from '@twinlake/messaging';
import { errorSchema, type Route } from '@twinlake/service';
import { z } from 'zod';

type Json = Record<string, unknown>;

const JSON_TYPE = 'application/json';
const SCHEMAS = '#/components/schemas';
const ACCESS_REFUSALS = {
  401: 'The caller has neither a valid token nor a session',
  403: "The role lacks the permission, a session's CSRF token is missing or, without credentials configured, the caller is not local",
};

/** The OpenAPI 3.1 document of the routes, made from the schemas that they use. */
export function describeRoutes(routes: readonly Route[]): Json {
  const components = new Components();
  components.refer(findingSchema, 'Finding');
  components.refer(findingEventSchema, 'FindingEvent');
  const paths: Record<string, Json> = {};
  for (const route of routes) {
    paths[route.path] = { ...paths[route.path], [route.method]: operation(route, components) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Twinlake', version: '1', license: { name: 'Apache-2.0' } },
    paths,
    components: {
      schemas: components.schemas(),
      securitySchemes: {
        token: {
          type: 'http',
          scheme: 'bearer',
          description: 'One of auth.tokens, or an access token for auth.oidc.audience',
        },
      },
    },
  };
}

function operation(route: Route, components: Components): Json {
  const { id, body, answer } = route;
  const content = (schema: z.ZodType, name: string, type = JSON_TYPE): Json => ({
    [type]: { schema: components.refer(schema, name) },
  });
  const guarded = route.permission !== 'public';
  const refusals = Object.entries({ ...(guarded && ACCESS_REFUSALS), ...route.refusals });
  return {
    operationId: id,
    summary: route.summary,
    security: guarded ? [{ token: [route.permission] }] : [],
    parameters: parameters(route),
    requestBody: body && { required: true, content: content(body, `${id}Request`) },
    responses: {
      [answer.status ?? 200]: {
        description: answer.description,
        content: answer.schema && content(answer.schema, `${id}Response`, answer.type),
      },
      ...Object.fromEntries(
        refusals.map(([status, description]) => [
          status,
          { description, content: content(errorSchema, 'Error') },
        ]),
      ),
    },
  };
}

function parameters(route: Route): Json[] {
  return Object.entries(route.parameters ?? {}).flatMap(([place, group]) => {
    const { properties = {}, required = [] } = z.toJSONSchema(group);
    return Object.entries(properties).map(([name, schema]) => ({
      name,
      in: place,
      required: required.includes(name),
      schema,
    }));
  });
}

/** Named schemas. One that holds another refers to it, and does not repeat it. */
class Components {
  private readonly registry = z.registry<{ id: string }>();

  refer(schema: z.ZodType, name: string): Json {
    const id = this.registry.get(schema)?.id;
    if (id === undefined) this.registry.add(schema, { id: name });
    return { $ref: `${SCHEMAS}/${id ?? name}` };
  }

  schemas(): unknown {
    const { schemas } = z.toJSONSchema(this.registry, {
      io: 'input',
      uri: (id) => `${SCHEMAS}/${id}`,
    });
    // zod makes each schema a document of its own, but here they are parts of one.
    const text = JSON.stringify(schemas, (key, value: unknown) => {
      if (typeof value !== 'string') return value;
      if (key === '$id' || key === '$schema') return undefined;
      return key === '$ref' ? value.replace('#/$defs', '/$defs') : value;
    });
    return JSON.parse(text);
  }
}
