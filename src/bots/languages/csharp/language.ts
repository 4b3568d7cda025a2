import type { Language } from '../language';

export const CSHARP: Language = {
  id: 'csharp',
  title: 'C#',
  aliases: ['cs'],
  extensions: ['.cs'],
  dialect: 'csharp',
  tools: [['dotnet']],
  version: ['--list-sdks'],
  install: 'Get the .NET SDK, 8 or later, from https://dotnet.microsoft.com.',
  flags: [],
  // With diagnostics on, every start would leave pipes in the temporary folder.
  env: { DOTNET_ROLL_FORWARD: 'Major', DOTNET_EnableDiagnostics: '0' },
  manifest: '.+\\.(csproj|slnx?)',
  isBuilt: true,
  toolVariables: /^(?:DOTNET_ROOT|NUGET_|MSBUILD)/i,
  signalsReady: true,
  tracing: 'launcher',
  run: ['{tool}', '{out}/bin/{main}'],
  bundle: { language: 'csharp', comment: '//', extension: '.cs' },
};
