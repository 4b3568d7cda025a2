import { randomBytes } from 'node:crypto';
import { EXAMPLES, SetupError, scratchFolder } from '../setup';
import { packageExtension } from '../vsix';
import { startCodeServer, windowUrl } from './code-server';

/** `npm run editor [PORT]`: the examples in a browser, with the extension installed. */
export async function main([port = '0']: string[]): Promise<number> {
  if (!/^\d+$/.test(port) || Number(port) > 65535) {
    throw new SetupError(`"${port}" is not a port. Usage: npm run editor [PORT]`);
  }
  const password = randomBytes(12).toString('hex');
  const vsix = packageExtension(scratchFolder('vsix'));
  const server = await startCodeServer({ vsix, password, port: Number(port) });
  // A browser starts with auto-save on, which would rewrite the examples at every keystroke.
  server.profile.writeSettings({ 'files.autoSave': 'off' });
  console.log(`
VS Code is ready, for this machine only. Ctrl+C stops it.

  Address:  ${windowUrl(server, EXAMPLES)}
  Password: ${password}

Open a bot, press F1 and choose "Run Showdown".
From another machine, forward the port first: ssh -L ${server.url.port}:${server.url.host} HOST`);
  await server.ended;
  server.stop();
  throw new SetupError('code-server has ended unexpectedly.');
}
