import type { IncomingHttpHeaders } from 'node:http';
import { BlockList, isIPv6 } from 'node:net';

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

/** No name is looked up, since whoever owns a name can point it at this machine. */
export function isLoopback(host: string): boolean {
  return host.toLowerCase() === 'localhost' || LOOPBACK.check(host, isIPv6(host) ? 'ipv6' : 'ipv4');
}

/**
 * Names the header that shows a request to come from another site's web page, if one does.
 * A page that calls this server gives its `Origin`; one whose name was rebound to it, its `Host`.
 */
export function foreignHeader({ host, origin }: IncomingHttpHeaders): 'Host' | 'Origin' | null {
  if (host !== undefined && !isLoopbackHost(host)) return 'Host';
  if (origin !== undefined && origin.toLowerCase() !== `http://${host ?? ''}`.toLowerCase()) {
    return 'Origin';
  }
  return null;
}

/** For a `Host` header, which may have a port and brackets. */
export function isLoopbackHost(host: string): boolean {
  return isLoopback(host.replace(/:\d*$/, '').replace(/^\[(.*)\]$/, '$1'));
}
