import type { FromPotatoPanel, ToPotatoPanel } from '../../messages/potato-panel';
import { startReport } from '../report/page';
import { Report } from './report';

startReport<ToPotatoPanel, FromPotatoPanel>(({ report }, post) => <Report {...{ report, post }} />);
