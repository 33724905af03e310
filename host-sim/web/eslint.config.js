import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.worker } },
    rules: { eqeqeq: 'error', 'no-shadow': 'error', 'prefer-const': 'error' },
  },
  { files: ['tests/*.js'], languageOptions: { globals: globals.nodeBuiltin } },
];
