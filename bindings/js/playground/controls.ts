// A finger this many pixels from where it came down walks at full speed.
const stickRadius = 50;
// Fingers move less far than a mouse does.
const touchLookGain = 2;

/** Keys by `KeyboardEvent.code`, two fingers, and how far the view has turned since the last frame. */
export class Controls {
  readonly held = new Set<string>();
  readonly pressed = new Set<string>();
  /** In pixels. */
  readonly look = { x: 0, y: 0 };
  /** The finger that walks, within the unit circle. */
  readonly stick = { x: 0, y: 0 };
  readonly #fingers = new Map<number, { x: number; y: number; walks: boolean }>();

  constructor(readonly canvas: HTMLCanvasElement) {
    addEventListener("keydown", (event) => {
      if (event.target instanceof HTMLInputElement) {
        // A key that is no part of a number ends the typing. E is the exponent.
        if (!/^(Key[^E]|Space|.*Enter|Escape)$/.test(event.code)) return;
        event.preventDefault();
        event.target.blur();
      } else if (event.target !== document.body && /^(Space|Arrow)/.test(event.code)) {
        return;
      }
      if (event.code === "Space") event.preventDefault();
      if (!event.repeat) this.pressed.add(event.code);
      this.held.add(event.code);
    });
    addEventListener("keyup", (event) => this.held.delete(event.code));
    addEventListener("blur", () => this.held.clear());
    addEventListener("mousemove", (event) => {
      if (document.pointerLockElement !== canvas) return;
      this.look.x += event.movementX;
      this.look.y += event.movementY;
    });
  }

  axis(less: string, more: string): number {
    return Number(this.held.has(more)) - Number(this.held.has(less));
  }

  /** A finger that comes down on the left half walks, and one on the right half looks. */
  touch({ type, pointerId, clientX: x, clientY: y }: PointerEvent): void {
    if (type === "pointerdown") this.#fingers.set(pointerId, { x, y, walks: x < innerWidth / 2 });
    const finger = this.#fingers.get(pointerId);
    if (!finger) return;
    const isLifted = type === "pointerup" || type === "pointercancel";
    if (isLifted) this.#fingers.delete(pointerId);
    const [dx, dy] = isLifted ? [0, 0] : [x - finger.x, y - finger.y];
    if (finger.walks) {
      const reach = Math.max(Math.hypot(dx, dy), stickRadius);
      Object.assign(this.stick, { x: dx / reach, y: dy / reach });
    } else {
      this.look.x += dx * touchLookGain;
      this.look.y += dy * touchLookGain;
      Object.assign(finger, { x, y });
    }
  }

  endFrame(): void {
    this.pressed.clear();
    this.look.x = this.look.y = 0;
  }
}
