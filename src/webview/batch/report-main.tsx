import type { FromBatchPanel, ToBatchPanel } from '../../messages/batch-panel';
import { startReport } from '../report/page';
import { Report } from './report';

let news: Extract<ToBatchPanel, { type: 'batch' }> | undefined;

startReport<ToBatchPanel, FromBatchPanel>((message, post) => {
  // The answer to a presentation that has just been left is of no use here.
  if (message.type === 'batch') news = message;
  return news ? <Report {...{ news, post }} /> : <main />;
});
