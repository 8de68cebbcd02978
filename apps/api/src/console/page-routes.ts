import { HttpStatus } from '@nestjs/common';
import type { Route } from '@twinlake/service';
import { z } from 'zod';

/** Relative redirects and addresses let all of these work under a proxy's path. */
export const PAGE_ROUTES = {
  console: {
    id: 'getConsole',
    method: 'get',
    path: '/',
    permission: 'public',
    summary: 'Open the console',
    answer: {
      description: 'The page. A request for JSON is redirected to the list of routes',
      type: 'text/html',
      schema: z.string(),
    },
  },
  asset: {
    id: 'getAsset',
    method: 'get',
    path: '/assets/{file}',
    permission: 'public',
    summary: "Get one of the console's static files",
    parameters: { path: z.object({ file: z.string() }) },
    answer: { description: 'A script, a style sheet or an image' },
    refusals: { 404: 'There is no such file' },
  },
  link: {
    id: 'openFinding',
    method: 'get',
    path: '/findings/{id}',
    permission: 'public',
    summary: 'Follow the link that messages give to people',
    parameters: { path: z.object({ id: z.string() }) },
    answer: {
      description: 'A redirect to the finding: in the console for a browser, and else in the API',
      status: HttpStatus.FOUND,
    },
  },
} satisfies Record<string, Route>;
