import { CodeActionKind, createConnection, ProposedFeatures } from 'vscode-languageserver/node';
import { findObstacle } from '../bots/sandbox/bubblewrap';
import { ChallengeBoss } from '../messages/challenge';
import { CheckBot, FindBotsUsing } from '../messages/check';
import { FollowPlace, FollowRenames, type ServerOptions } from '../messages/diagnostics';
import { SimulatePotato } from '../messages/potato';
import { FindObstacle } from '../messages/sandbox';
import { DescribeBot, DescribeGame, FindBots, RunMatch } from '../messages/server';
import { sweepScratch } from '../storage/scratch';
import { actionsAt } from './actions';
import { serveBatches } from './batch';
import { describeBot, findBots, findBotsUsing, gameInfo } from './bots';
import { serveBundles } from './bundle';
import { challengeBoss } from './challenge';
import { runDrills } from './check';
import { serveDebugging } from './debug';
import { Diagnostics } from './diagnostics';
import { syncDocuments } from './documents';
import { serveGames } from './games';
import { serve } from './handler';
import { serveLearning } from './learn';
import { serveMatch } from './match';
import { servePlay } from './play';
import { simulatePotato } from './potato';
import { SavedProblems } from './saved-problems';
import { serveVersions } from './versions';

const connection = createConnection(ProposedFeatures.all);
const diagnostics = new Diagnostics(
  syncDocuments(connection),
  (params) => void connection.sendDiagnostics(params),
);
const server = { connection, diagnostics };

connection.onInitialize(({ initializationOptions }) => {
  const saved = new SavedProblems((initializationOptions as ServerOptions).problemsFile);
  connection.onInitialized(() => diagnostics.restore(saved.read(), (runs) => saved.write(runs)));
  return { capabilities: { codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] } } };
});
connection.onCodeAction(({ textDocument: { uri }, range }) => actionsAt(uri, range, diagnostics.live(uri)));
serve(server, FollowPlace, (question) => diagnostics.follow(question));
serve(server, FollowRenames, ({ renames }) => diagnostics.rename(renames));
serve(server, FindBots, findBots);
serve(server, FindObstacle, findObstacle);
serve(server, DescribeGame, gameInfo);
serve(server, DescribeBot, describeBot);
serve(server, RunMatch, serveMatch);
serve(server, SimulatePotato, simulatePotato);
serve(server, ChallengeBoss, challengeBoss);
serve(server, CheckBot, runDrills);
serve(server, FindBotsUsing, findBotsUsing);
serveLearning(server);
serveDebugging(server);
serveBatches(server);
serveBundles(server);
serveGames(server);
serveVersions(server);
servePlay(server);
connection.listen();
void sweepScratch();
