import '../../../media/styles/clash.css';
import type { VNode } from 'preact';
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { ClashFrame } from '../../games/clash/frame';
import { ASSAULT } from '../../games/clash/numbers';
import type { SceneProps, Toggle } from '../painter';
import { Banner } from './banner';
import { Camera, NO_NUDGE, shotOf } from './camera';
import { distance, middle, type Point } from './geometry';
import { byId, type Figure, momentOf, targetsOf } from './moment';
import { paint } from './paint';
import { Roster } from './roster';
import { useSteering, ViewButtons } from './steering';
import { useSurface } from './surface';
import { Tags } from './tags';
import { RobotFacts } from './tooltip';

export const FOLLOW: Toggle = { id: 'follow', label: 'Follow fight' };
export const DEBUG: Toggle = { id: 'debug', label: 'Debug overlay' };

/** How far outside a robot the pointer still picks it, in pixels. */
const PICK_SLACK = 7;

function figureAt(pixel: Point, figures: readonly Figure[], camera: Camera): Figure | undefined {
  const point = camera.toArena(pixel);
  return figures
    .filter((figure) => distance(figure, point) < ASSAULT.radius + PICK_SLACK / camera.scale)
    .sort((a, b) => distance(a, point) - distance(b, point))[0];
}

/** A tooltip goes across from its robot, and above or below the robot's targets. */
function farCorner(figure: Figure, figures: readonly Figure[], camera: Camera): string {
  const targets = targetsOf(figure, figures);
  const { x } = camera.toScreen(figure);
  const { y } = camera.toScreen(targets.length > 0 ? middle(targets) : figure);
  const { width, height } = camera.viewport;
  return `${x < width / 2 ? 'right' : 'left'} ${y < height / 2 ? 'bottom' : 'top'}`;
}

export function Scene(props: SceneProps<ClashFrame>): VNode {
  const { replay, names, turn, before, after, t, ending, toggled } = props;
  const { seats } = replay.turns[turn]!;
  const follows = toggled.includes(FOLLOW.id);
  const canvas = useRef<HTMLCanvasElement>(null);
  const surface = useSurface(canvas);
  const [nudged, nudge] = useState(NO_NUDGE);
  const [pointer, hover] = useState<Point>();
  const [pointed, point] = useState<number>();
  const [pinned, setPinned] = useState<readonly number[]>([]);

  const moment = momentOf(props);
  const { figures, kills } = moment;
  const viewport = surface ?? { width: 0, height: 0 };
  const camera = new Camera(shotOf(before, after, t, follows), nudged, after.size, viewport);
  const picked = (pointer && figureAt(pointer, figures, camera)) ?? figures.find(({ id }) => id === pointed);

  const pin = useCallback(
    (id: number) =>
      setPinned((ids) => (ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id])),
    [],
  );
  const click = (pixel: Point): void => {
    const figure = figureAt(pixel, figures, camera);
    if (figure) pin(figure.id);
  };
  useSteering(canvas, { camera, nudge, hover, click, unpinAll: () => setPinned([]) });
  useLayoutEffect(() => nudge(NO_NUDGE), [follows]);
  useLayoutEffect(() => {
    if (surface) paint(canvas.current!, surface, moment, { camera, picked, pinned });
  });

  // These change once a turn, and Preact skips an element that it has seen.
  const { robots } = kills === after.kills ? after : before;
  const rosters = useMemo(
    () =>
      names.map((name, seat) => (
        <Roster key={seat} {...{ seat, name, robots, pinned, point, pin }} kills={kills[seat]!} />
      )),
    [names, robots, kills, pinned, pin],
  );
  const robot = picked && byId(after.robots, picked.id);
  const league = Number(replay.settings.league ?? 1);
  const facts = useMemo(
    () => robot && <RobotFacts {...{ robot, seats, names, league }} />,
    [robot, seats, names, league],
  );

  return (
    <div class="clash">
      {rosters}
      <div class={picked ? 'arena picking' : 'arena'}>
        <canvas ref={canvas} role="img" aria-label="The arena. The caption below tells each turn." />
        <Tags {...{ figures, seats, camera }} debug={toggled.includes(DEBUG.id)} />
        {ending > 0 && <Banner {...{ names, ending }} outcome={replay.outcome} last={after} />}
      </div>
      <ViewButtons {...{ camera, nudge }} />
      {picked && (
        <div id={`robot-tip-${picked.id}`} class={`tip ${farCorner(picked, figures, camera)}`} role="tooltip">
          {facts}
        </div>
      )}
    </div>
  );
}
