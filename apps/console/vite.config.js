import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const SERVER = 'http://127.0.0.1:8080';

export default defineConfig({
  // Relative addresses let a proxy serve the console under any path.
  base: './',
  plugins: [react()],
  logLevel: 'warn',
  build: {
    outDir: '../../dist/console',
    emptyOutDir: true,
    // The content policy allows no `data:` address.
    assetsInlineLimit: 0,
    // Directives such as "use client" are for server components, which the console has none of.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
    license: { fileName: 'LICENSES.md' },
  },
  server: { proxy: { '/api': SERVER, '/auth': SERVER } },
});
