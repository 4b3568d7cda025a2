import { type Look, NO_NUDGE, type Painter } from '../painter';

export const SPEEDS: readonly number[] = [0.25, 0.5, 1, 2, 4, 8, 16];

/** After a stall, the match carries on from where it was and does not leap ahead. */
const LONGEST_FRAME_MS = 250;

export const TABS = ['output', 'input', 'inspector', 'figures'] as const;
export type Tab = (typeof TABS)[number];

/** Where the user is in a match, and how they are watching it. */
export interface Place {
  turn: number;
  playing: boolean;
  speed: number;
  /** The toggles that are not as they start. */
  toggled: readonly string[];
  tab: Tab;
  look: Look;
}

type Listener = () => void;

/** The match's clock. It asks for animation frames only while it is playing. */
export class Playback {
  place: Place = {
    turn: 0,
    playing: false,
    speed: 1,
    toggled: [],
    tab: 'output',
    look: { nudge: NO_NUDGE, pinned: [] },
  };
  /** Match time since the turn began. */
  private elapsed = 0;
  private request = 0;
  private readonly placeListeners = new Set<Listener>();
  private readonly frameListeners = new Set<Listener>();

  constructor(
    readonly lastTurn: number,
    private readonly pace: Pick<Painter, 'msPerTurn' | 'msOfTurn' | 'endingMs'>,
    private readonly reducedMotion: { readonly matches: boolean },
  ) {}

  get progress(): { t: number; ending: number } {
    const { turn, playing } = this.place;
    const [msPerTurn, { endingMs }] = [this.msOf(turn), this.pace];
    if (!playing || this.reducedMotion.matches) return { t: 1, ending: turn === this.lastTurn ? 1 : 0 };
    const over = this.elapsed - msPerTurn;
    return over > 0 ? { t: 1, ending: over / endingMs } : { t: this.elapsed / msPerTurn, ending: 0 };
  }

  get finished(): boolean {
    return this.place.turn === this.lastTurn && !this.place.playing;
  }

  /** Calls back when `place` changes: about once a turn. Returns how to stop. */
  onPlace(listener: Listener): () => void {
    this.placeListeners.add(listener);
    return () => this.placeListeners.delete(listener);
  }

  /** Calls back whenever the scene needs drawing. Returns how to stop. */
  onFrame(listener: Listener): () => void {
    this.frameListeners.add(listener);
    return () => this.frameListeners.delete(listener);
  }

  start(from: Partial<Place>): void {
    this.run({ playing: !this.reducedMotion.matches, ...from, turn: this.withinMatch(from.turn ?? 0) });
  }

  playOrPause(): void {
    const { turn, playing } = this.place;
    // A paused turn is shown complete, so playing goes on with the next.
    if (playing) this.seek(turn);
    else this.run({ playing: true, turn: turn === this.lastTurn ? 0 : turn + 1 });
  }

  /** Pauses on the end of a turn. */
  seek(turn: number): void {
    this.run({ playing: false, turn: this.withinMatch(turn) });
  }

  step(turns: number): void {
    this.seek(this.place.turn + turns);
  }

  setSpeed(speed: number): void {
    this.update({ speed });
  }

  shiftSpeed(notches: number): void {
    this.setSpeed(SPEEDS[SPEEDS.indexOf(this.place.speed) + notches] ?? this.place.speed);
  }

  toggle(id: string): void {
    const { toggled } = this.place;
    this.update({ toggled: toggled.includes(id) ? toggled.filter((on) => on !== id) : [...toggled, id] });
  }

  showTab(tab: Tab): void {
    this.update({ tab });
  }

  /** A new pin brings the inspector forward, and it goes back with the last. */
  readonly setLook = (change: Partial<Look>): void => {
    const { tab, look: before } = this.place;
    const look = { ...before, ...change };
    const [had, has] = [before.pinned.length, look.pinned.length];
    const emptied = had > 0 && has === 0 && tab === 'inspector';
    this.update({ look, tab: has > had ? 'inspector' : emptied ? 'output' : tab });
  };

  dispose(): void {
    cancelAnimationFrame(this.request);
  }

  private msOf(turn: number): number {
    return this.pace.msOfTurn?.(turn) ?? this.pace.msPerTurn;
  }

  private withinMatch(turn: number): number {
    return Math.max(0, Math.min(this.lastTurn, turn));
  }

  private update(change: Partial<Place>): void {
    this.place = { ...this.place, ...change };
    for (const listener of [...this.placeListeners, ...this.frameListeners]) listener();
  }

  private run(change: Partial<Place>): void {
    cancelAnimationFrame(this.request);
    this.elapsed = 0;
    this.update(change);
    if (this.place.playing) this.awaitFrame();
  }

  private awaitFrame(previous?: number): void {
    this.request = requestAnimationFrame((now) => {
      this.advance(Math.min(LONGEST_FRAME_MS, now - (previous ?? now)) * this.place.speed);
      if (this.place.playing) this.awaitFrame(now);
    });
  }

  private advance(ms: number): void {
    this.elapsed += ms;
    let { turn } = this.place;
    while (turn < this.lastTurn && this.elapsed >= this.msOf(turn)) this.elapsed -= this.msOf(turn++);
    const playing = this.elapsed < this.msOf(turn) + this.pace.endingMs;
    if (turn > this.place.turn || !playing) this.update({ turn, playing });
    else if (!this.reducedMotion.matches) for (const listener of this.frameListeners) listener();
  }
}
