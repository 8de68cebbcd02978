import { applyDecorators, Get, HttpCode, HttpStatus, Post, SetMetadata } from '@nestjs/common';
import type { z } from 'zod';
import type { Permission } from './access/permission.js';

/** One declaration routes a request, guards it, and describes it in the OpenAPI document. */
export interface Route {
  id: string;
  method: 'get' | 'post';
  /** With parameters in braces, as OpenAPI writes them. */
  path: string;
  permission: Permission;
  summary: string;
  parameters?: Partial<Record<'path' | 'query' | 'header', z.ZodObject>>;
  body?: z.ZodType;
  /** The answer on success. It is JSON with status 200, unless `type` or `status` says otherwise. */
  answer: { description: string; schema?: z.ZodType; type?: string; status?: HttpStatus };
  /** What other statuses mean, apart from those of the access guard. */
  refusals?: Readonly<Record<number, string>>;
}

export const PERMISSION = Symbol('permission');

/** Makes a controller's method the handler of a route. */
export function Serves(route: Route): MethodDecorator {
  const path = route.path.replaceAll(/\{(\w+)\}/g, ':$1');
  return applyDecorators(
    route.method === 'get' ? Get(path) : Post(path),
    HttpCode(route.answer.status ?? HttpStatus.OK),
    SetMetadata(PERMISSION, route.permission),
  );
}
