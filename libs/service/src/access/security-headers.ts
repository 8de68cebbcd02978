import type { RequestHandler } from 'express';
import helmet from 'helmet';

const SELF = ["'self'"];
const NONE = ["'none'"];

/** The console needs nothing inline and nothing from another host, so neither is allowed. */
export const securityHeaders: RequestHandler = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: NONE,
      scriptSrc: SELF,
      styleSrc: SELF,
      imgSrc: SELF,
      connectSrc: SELF,
      baseUri: NONE,
      formAction: NONE,
      frameAncestors: NONE,
      requireTrustedTypesFor: ["'script'"],
    },
  },
  xFrameOptions: { action: 'deny' },
  // With `no-referrer`, some browsers send `Origin: null` to their own site, which loopback refuses.
  referrerPolicy: { policy: 'same-origin' },
  // TLS ends at a proxy, whose owner knows what the rest of the host can bear.
  strictTransportSecurity: false,
});

/** Answers depend on who asks. The console's static files set a policy of their own. */
export const noStore: RequestHandler = (_request, response, next) => {
  response.setHeader('Cache-Control', 'no-store');
  next();
};
