import { type Language, NATIVE } from '../language';

export const GO: Language = {
  id: 'go',
  title: 'Go',
  debugger: 'delve',
  extensions: ['.go'],
  dialect: 'go',
  tools: [['go']],
  // `go env -w` sets these too.
  version: ['env', 'GOVERSION', 'GOFLAGS', 'GOEXPERIMENT', 'GOAMD64', 'CGO_ENABLED'],
  install: 'Get it from https://go.dev/dl.',
  flags: [],
  aliases: ['golang'],
  manifest: 'go\\.mod',
  purposes: { debug: ['-gcflags=all=-N -l'], sample: [] },
  isBuilt: true,
  toolVariables: /^(?:GO[A-Z\d]+|CGO_\w+|CC|CXX)$/,
  run: NATIVE,
  bundle: { language: 'go', comment: '//', extension: '.go' },
};
