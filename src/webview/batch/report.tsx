import type { VNode } from 'preact';
import '../../../media/styles/batch.css';
import { plural, printable } from '../../core/text';
import type { BatchNews, BatchView } from '../../messages/batch-panel';
import { Page, Section, ViolationList } from '../report/page';
import { MatchList } from './matches';
import { Measures } from './measures';
import { Series } from './series';
import { Split } from './split';
import { Tournament } from './tournament';
import { Tuning } from './tuning';
import { type Post, tellState } from './words';

const FORFEITS = 'is broken, and forfeits every match.';

interface Props {
  news: BatchNews;
  post: Post;
}

function Actions({ news: { state, view, failure, offersSameBots }, post }: Props): VNode {
  const running = state !== 'stopped' && state !== 'finished';
  const buttons = [
    running && state !== 'elsewhere' && (['stop', 'Stop'] as const),
    state === 'stopped' && view && (['resume', 'Resume'] as const),
    !running && offersSameBots && (['sameBots', 'Resume as the Same Bots'] as const),
    !running &&
      (view ?? failure) &&
      (['afresh', state === 'finished' ? 'New Seed' : 'Start Afresh'] as const),
    !running && view?.tournament && (['grow', 'Add Bots or Matches…'] as const),
    state === 'finished' && view?.series?.mayGrow && (['grow', 'Add Matches…'] as const),
    view?.tuning && (['applyValues', 'Apply Values'] as const),
    view?.tuning && (['copyValues', 'Copy Values'] as const),
    view && !view.tuning && (['present', 'Present'] as const),
    view?.tournament && (['exportCsv', 'Export CSV'] as const),
    !running && view?.tournament && (['exportSite', 'Export Site…'] as const),
  ].filter((button) => typeof button === 'object');
  return (
    <>
      {buttons.map(([type, label]) => (
        <button
          key={type}
          class={type === (failure ? 'afresh' : 'resume') ? 'button primary' : 'button'}
          disabled={type === 'stop' && state === 'stopping'}
          onClick={() => post({ type })}
        >
          {label}
        </button>
      ))}
    </>
  );
}

function Progress({ news }: Pick<Props, 'news'>): VNode {
  const { view, state } = news;
  // A sequential test has no known length: its own gauge shows how near it is.
  const measured = view && !view.series?.test && state !== 'finished';
  return (
    <div class={`progress wide ${state}`}>
      <span data-testid="state">{tellState(news)}</span>
      {measured && <progress aria-label="Matches played" max={view.total} value={view.played} />}
    </div>
  );
}

function Problems({ view, post }: { view: BatchView; post: Post }): VNode | null {
  const { bots, violations, violationKinds } = view;
  const broken = new Map(bots.flatMap(({ name, broken }) => (broken === undefined ? [] : [[name, broken]])));
  if (broken.size + violations.length === 0) return null;
  const lead = (bot: string): string => (broken.has(bot) ? `${bot} ${FORFEITS}` : `${bot} ·`);
  const named = violations.map(({ violation, count, bot }) => ({
    violation: { ...violation, message: `${lead(bot)} ${violation.message}` },
    count,
  }));
  // A journal keeps a broken bot's reason, but not its place in source.
  const unplaced = [...broken].filter(([name]) => !violations.some(({ bot }) => bot === name));
  const note =
    violationKinds > violations.length ? `the commonest of ${plural(violationKinds, 'kind')}` : undefined;
  return (
    <Section title="Problems" note={note} wide>
      <ul class="findings">
        {unplaced.map(([name, reason]) => (
          <li key={name} class="error">
            {printable(`${lead(name)} ${reason}`)}
          </li>
        ))}
      </ul>
      <ViolationList violations={named} open={(violation) => post({ type: 'openSource', violation })} />
    </Section>
  );
}

export function Report(props: Props): VNode {
  const { news, post } = props;
  const { title, subtitle, view, query, failure, budgetMiB } = news;
  return (
    <Page {...{ title, subtitle }} actions={<Actions {...props} />}>
      {failure && (
        <p class="alert wide" role="alert">
          {printable(failure)}
        </p>
      )}
      {(view ?? !failure) && <Progress news={news} />}
      {view?.warnings.map((warning) => (
        <p key={warning} class="conclusion wide">
          {printable(warning)}
        </p>
      ))}
      {view?.tuning && <Tuning view={view} tuning={view.tuning} />}
      {view?.series && <Series view={view} series={view.series} />}
      {view?.tournament && <Tournament {...{ view, query, post }} tournament={view.tournament} />}
      {view && <Problems {...{ view, post }} />}
      {view && <Split {...{ view, query, post }} />}
      {view && <Measures view={view} />}
      {view && <MatchList {...{ view, query, budgetMiB, post }} />}
    </Page>
  );
}
