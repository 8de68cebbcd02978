import { createHash } from 'node:crypto';
import { renderToStaticMarkup } from 'react-dom/server.edge';
import base from '../styles/base.css?raw';
import graph from '../styles/graph.css?raw';
import panels from '../styles/panels.css?raw';
import report from '../styles/report.css?raw';
import { ReportBody, type Scan } from './report-body.js';

const STYLES = [base, panels, graph, report].join('\n');

/** One document with no script. Its own policy lets it load nothing, wherever it is opened. */
export function htmlReport(scan: Scan): string {
  const digest = createHash('sha256').update(STYLES).digest('base64');
  const markup = renderToStaticMarkup(
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta
          httpEquiv="Content-Security-Policy"
          content={`default-src 'none'; style-src 'sha256-${digest}'`}
        />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Duplicate tables · Twinlake</title>
        <style>{STYLES}</style>
      </head>
      <body>
        <ReportBody scan={scan} />
      </body>
    </html>,
  );
  return `<!doctype html>\n${markup}\n`;
}
