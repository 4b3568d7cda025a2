import { createConnection, ProposedFeatures } from 'vscode-languageserver/node';
import { ChallengeBoss } from '../messages/challenge';
import { SimulatePotato } from '../messages/potato';
import { DescribeBot, FindBots, RunMatch } from '../messages/server';
import { describeBot, findBots } from './bots';
import { challengeBoss } from './challenge';
import { Diagnostics } from './diagnostics';
import { handler } from './handler';
import { playMatch } from './match';
import { simulatePotato } from './potato';

const connection = createConnection(ProposedFeatures.all);
const diagnostics = new Diagnostics(connection);
const server = { connection, diagnostics };

connection.onInitialize(() => ({ capabilities: {} }));
connection.onRequest(FindBots, handler(server, findBots));
connection.onRequest(DescribeBot, handler(server, describeBot));
connection.onRequest(RunMatch, handler(server, playMatch));
connection.onRequest(SimulatePotato, handler(server, simulatePotato));
connection.onRequest(ChallengeBoss, handler(server, challengeBoss));
connection.listen();
