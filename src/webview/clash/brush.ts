import { type Point, TURN } from './geometry';
import type { Palette } from './surface';

/** Strokes and fills in metres. */
export class Brush {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly palette: Palette,
    /** One CSS pixel, for what should not grow with the zoom. */
    readonly pixel: number,
  ) {}

  /** A line no wider than a device pixel is drawn several times as fast. Rounding would take `pixel` past that. */
  get hairline(): number {
    return 0.99 * this.pixel;
  }

  faded(opacity: number, draw: () => void): void {
    const was = this.context.globalAlpha;
    this.context.globalAlpha = was * opacity;
    draw();
    this.context.globalAlpha = was;
  }

  /** Draws within the shape that was last begun. */
  inside(draw: () => void): void {
    this.context.save();
    this.context.clip();
    draw();
    this.context.restore();
  }

  /** Draws with the origin on a point, and x along an angle. */
  placed({ x, y }: Point, angle: number, draw: () => void): void {
    this.context.save();
    this.context.translate(x, y);
    this.context.rotate(angle);
    draw();
    this.context.restore();
  }

  box(x: number, y: number, width: number, height: number, colour: string): void {
    this.context.fillStyle = colour;
    this.context.fillRect(x, y, width, height);
  }

  arc({ x, y }: Point, radius: number, from = 0, to = TURN): this {
    this.context.beginPath();
    this.context.arc(x, y, radius, from, to);
    return this;
  }

  /** A share of a disc, whose middle points along `angle`. */
  slice(at: Point, radius: number, angle: number, share: number): this {
    this.arc(at, radius, angle - (share * TURN) / 2, angle + (share * TURN) / 2);
    if (share < 1) this.context.lineTo(at.x, at.y);
    return this;
  }

  square({ x, y }: Point, half: number, rounding: number): this {
    this.context.beginPath();
    this.context.roundRect(x - half, y - half, 2 * half, 2 * half, rounding);
    return this;
  }

  line(...points: Point[]): this {
    this.context.beginPath();
    for (const { x, y } of points) this.context.lineTo(x, y);
    return this;
  }

  fill(colour: string): this {
    this.context.fillStyle = colour;
    this.context.fill();
    return this;
  }

  stroke(colour: string, width: number): this {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke();
    return this;
  }

  /** The pattern's lengths are in pixels. */
  dash(colour: string, width: number, pattern: readonly number[]): void {
    this.context.setLineDash(pattern.map((length) => length * this.pixel));
    this.stroke(colour, width);
    this.context.setLineDash([]);
  }

  /** Centred on a point, in a font whose size is in pixels at any zoom. */
  write(text: string, at: Point, colour: string, font = '10px'): void {
    const { context, pixel } = this;
    // Set here, the font stays for the next text, which then need not look it up.
    context.font = `${font} system-ui, sans-serif`;
    context.textBaseline = 'middle';
    context.textAlign = 'center';
    context.fillStyle = colour;
    this.placed(at, 0, () => {
      context.scale(pixel, pixel);
      context.fillText(text, 0, 0);
    });
  }
}
