/** Keys by `KeyboardEvent.code`, and the mouse's movement since the last frame. */
export class Controls {
  readonly held = new Set<string>();
  readonly pressed = new Set<string>();
  readonly look = { x: 0, y: 0 };

  constructor(readonly canvas: HTMLCanvasElement) {
    addEventListener("keydown", (event) => {
      if (event.target instanceof HTMLInputElement) return;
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

  endFrame(): void {
    this.pressed.clear();
    this.look.x = this.look.y = 0;
  }
}
