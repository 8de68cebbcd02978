import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import typescript from 'typescript-eslint';

const tests = ['**/*.test.ts', '**/testing/**', 'test/**'];

/** Each layer, and the layers that it may import. */
const layers = {
  contracts: [],
  engine: ['contracts'],
  reader: ['contracts', 'reader'],
  checks: ['contracts', 'reader', 'checks'],
  adapter: ['contracts', 'adapter'],
  insight: ['contracts'],
  view: ['contracts', 'insight', 'view'],
  service: ['contracts', 'engine', 'reader', 'checks', 'adapter', 'insight', 'service'],
  host: [
    'contracts',
    'engine',
    'reader',
    'checks',
    'adapter',
    'insight',
    'view',
    'service',
    'host',
  ],
};

export default defineConfig(
  { ignores: ['dist', '.cache', '.nx', '.twinlake', 'libs/store/src/generated'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { 'no-undef': 'off', eqeqeq: 'error', 'max-lines': ['error', 400] } },
  {
    files: ['{apps,libs}/*/src/**/*.{ts,tsx}'],
    ignores: tests,
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: ['{apps,libs}/*/src/**/*.{ts,tsx}'],
    plugins: { '@nx': nx },
    rules: {
      '@nx/enforce-module-boundaries': [
        'error',
        {
          depConstraints: Object.entries(layers).map(([layer, allowed]) => ({
            sourceTag: `layer:${layer}`,
            onlyDependOnLibsWithTags: allowed.map((name) => `layer:${name}`),
          })),
        },
      ],
    },
  },
  { files: ['{apps/console,libs/panels}/src/**'], extends: [reactHooks.configs.flat.recommended] },
  {
    files: ['libs/engine/src/**/*.ts'],
    ignores: tests,
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            { group: ['node:*', '!node:crypto', '@nestjs/*'], message: 'The engine does no I/O.' },
          ],
        },
      ],
      'no-restricted-globals': ['error', 'process', 'fetch', 'setTimeout', 'performance', 'Date'],
    },
  },
);
