// What runs in the sandboxed frame: it gives a game's viewer all that CodinGame's player page would.
import type { ViewNews } from '../../messages/games';

type Opening = Extract<ViewNews, { view: unknown }> & { names: readonly string[]; views: string[] };

/** The frame answers the first once it can draw, and at any time with the text of a failure. */
export type ToFrame = Opening | { frame: number; progress: number } | { option: string; value: string };

export interface Opened {
  /** The game's own switches, such as its debug mode. */
  options: { title: string; values: string[]; value: string }[];
  /** By frame, in ms. */
  durations: number[];
}

interface Option {
  title: string;
  values: Record<string, unknown>;
  get(): unknown;
  set(value: unknown): void;
}

interface Drawer {
  demo: unknown;
  loaded: number;
  loading: boolean;
  getOptions?(): Option[] | null;
  getFrameDuration?(frame: number): number;
  handleModuleError(name: string, error: unknown): void;
  init(
    canvas: HTMLCanvasElement,
    width: number,
    height: number,
    colours: string[],
    oversampling: number,
  ): void;
  initFrames(views: string[][], agents: object[]): void;
  update(frame: number, progress: number, speed: number): void;
}

/** It is sent to the frame as text, so it may use nothing from outside itself. */
export function runGameView(): void {
  const fail = (error: unknown): void =>
    parent.postMessage(error instanceof Error ? error.message : String(error), '*');
  addEventListener('error', ({ error, message }) => fail(error ?? message));
  const run = globalThis.eval;
  const until = async (holds: () => boolean): Promise<void> => {
    while (!holds()) await new Promise((resolve) => setTimeout(resolve, 20));
  };

  /** There is no server, so an asset's address is answered from memory. */
  function serve(files: Record<string, string>): void {
    const paths = Object.keys(files);
    const found = (address: unknown): string => {
      const wanted = String(address);
      if (wanted.startsWith('data:')) return wanted;
      const name = wanted.slice(wanted.lastIndexOf('/') + 1);
      return (
        files[
          paths.find((path) => wanted.endsWith(path)) ?? paths.find((path) => path.endsWith(`/${name}`)) ?? ''
        ] ?? wanted
      );
    };
    const image = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, 'src')!;
    Object.defineProperty(HTMLImageElement.prototype, 'src', {
      ...image,
      set(this: HTMLImageElement, address: unknown) {
        image.set!.call(this, found(address));
      },
    });
    globalThis.XMLHttpRequest = class extends XMLHttpRequest {
      override open(method: string, address: unknown): void {
        super.open(method, found(address));
      }
    };
  }

  function load({ library, modules }: Opening['view']): (path: string) => Record<string, unknown> {
    // The viewer uses jQuery only to hear of the mouse. A sandbox refuses storage.
    const $ = (element: HTMLElement): object => ({
      off: () => undefined,
      bind: (type: string, listener: () => void) => element.addEventListener(type, listener),
      mousemove: (listener: () => void) => element.addEventListener('mousemove', listener),
    });
    Object.assign(globalThis, { $ });
    Object.defineProperty(globalThis, 'localStorage', {
      value: { getItem: () => null, setItem: () => undefined },
    });
    run(library);
    const loaded = new Map<string, { exports: Record<string, unknown> }>();
    const require = (path: string): Record<string, unknown> => {
      if (!loaded.has(path)) {
        const module = { exports: {} };
        loaded.set(path, module);
        const relative = (specifier: string): unknown =>
          specifier.startsWith('.')
            ? require(
                decodeURI(new URL(specifier, `file:///${path}`).pathname.slice(1)).replace(
                  /(?:\.js)?$/,
                  '.js',
                ),
              )
            : Reflect.get(globalThis, 'PIXI');
        (run(`(function (exports, require, module) {${modules[path]!}\n})`) as (...given: unknown[]) => void)(
          module.exports,
          relative,
          module,
        );
      }
      return loaded.get(path)!.exports;
    };
    return require;
  }

  function avatarOf(name: string, colour: string): string {
    const canvas = Object.assign(document.createElement('canvas'), { width: 128, height: 128 });
    const pen = canvas.getContext('2d')!;
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 128, 128);
    Object.assign(pen, {
      fillStyle: '#fff',
      font: 'bold 80px sans-serif',
      textAlign: 'center',
      textBaseline: 'middle',
    });
    pen.fillText(Array.from(name)[0]?.toUpperCase() ?? '', 64, 68);
    return canvas.toDataURL();
  }

  async function open({ view, names, views }: Opening): Promise<Drawer> {
    serve(view.files);
    // Some games add to the site's panel of settings.
    document.body.append(
      Object.assign(document.createElement('div'), { className: 'settings_panel_form', hidden: true }),
    );
    const Own = load(view)('core/Drawer.js').Drawer as (new () => Drawer) & { playerColors: string[] };
    const drawer = new Own();
    drawer.demo = undefined;
    // The viewer would go on without that part of the picture.
    drawer.handleModuleError = (_name, error) => fail(error);
    const canvas = document.body.appendChild(document.createElement('canvas'));
    const width = Math.min(1920, Math.max(960, Math.round(innerWidth * devicePixelRatio)));
    drawer.init(canvas, width, Math.round((width * 9) / 16), Own.playerColors, 1);
    Object.assign(document.body.style, { margin: 0, overflow: 'hidden' });
    Object.assign(canvas.style, { display: 'block', width: '100vw', height: '100vh' });
    await until(() => drawer.loaded >= 1);
    const agents = names.map((name, index) => {
      const color = Own.playerColors[index] ?? '#888888';
      return { index, name, color, avatar: avatarOf(name, color) };
    });
    drawer.initFrames(
      views.map((data, frame) => [`KEY_FRAME ${frame}`, data]),
      agents,
    );
    await until(() => !drawer.loading);
    return drawer;
  }

  const optionsOf = (drawer: Drawer): Option[] => drawer.getOptions?.() ?? [];

  function describe(drawer: Drawer, { views }: Opening): Opened {
    const options = optionsOf(drawer).map((option) => {
      const values = Object.keys(option.values);
      return {
        title: option.title,
        values,
        value: values.find((one) => option.values[one] === option.get()) ?? '',
      };
    });
    return { options, durations: views.map((_, frame) => drawer.getFrameDuration?.(frame) ?? 0) };
  }

  let drawer: Drawer | undefined;
  let shown = { frame: 0, progress: 1 };
  addEventListener('message', ({ data }: MessageEvent<ToFrame>) => {
    if ('view' in data)
      return void open(data)
        .then((opened) => parent.postMessage(describe((drawer = opened), data), '*'))
        .catch(fail);
    if (!drawer) return;
    if ('frame' in data) shown = data;
    else
      for (const option of optionsOf(drawer))
        if (option.title === data.option) option.set(option.values[data.value]);
    drawer.update(shown.frame, shown.progress, 1);
  });
}
