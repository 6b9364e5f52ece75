// Keyboard and mouse, or two thumbs.
import { MathUtils, Vector2, type Vector3 } from "three";

import { UP } from "./ground.ts";

const STICK_PIXELS = 50;

export class Controls {
  yaw = 0;
  pitch = 0.32;
  distance = 8;
  readonly #keys = new Set<string>();
  readonly #stick = new Vector2();
  #jumps = false;

  constructor(canvas: HTMLElement, jumpButton: HTMLElement) {
    addEventListener("keydown", ({ code, repeat }) => {
      this.#keys.add(code);
      this.#jumps ||= code === "Space" && !repeat;
    });
    addEventListener("keyup", ({ code }) => this.#keys.delete(code));
    addEventListener("blur", () => this.#keys.clear());
    addEventListener("wheel", ({ deltaY }) =>
      (this.distance = MathUtils.clamp(this.distance * 1.1 ** Math.sign(deltaY), 2, 30)));
    jumpButton.addEventListener("pointerdown", () => (this.#jumps = true));

    const thumbs = new Map<number, { first: PointerEvent; last: PointerEvent; walks: boolean }>();
    canvas.addEventListener("pointerdown", (event) => {
      // A browser may refuse the lock, and then dragging still looks around.
      if (event.pointerType === "mouse") canvas.requestPointerLock()?.catch(() => undefined);
      const walks = event.x < innerWidth / 2 && ![...thumbs.values()].some((thumb) => thumb.walks);
      if (event.pointerType !== "mouse") thumbs.set(event.pointerId, { first: event, last: event, walks });
    });
    canvas.addEventListener("pointermove", (event) => {
      const thumb = thumbs.get(event.pointerId);
      if (!thumb) {
        if (event.buttons || document.pointerLockElement) this.#look(event.movementX, event.movementY);
        return;
      }
      if (thumb.walks) this.#stick.set(event.x - thumb.first.x, event.y - thumb.first.y);
      else this.#look(2 * (event.x - thumb.last.x), 2 * (event.y - thumb.last.y));
      thumb.last = event;
    });
    canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
      if (thumbs.get(pointerId)?.walks) this.#stick.set(0, 0);
      thumbs.delete(pointerId);
    });
  }

  #look(x: number, y: number): void {
    this.yaw -= x / 350;
    this.pitch = MathUtils.clamp(this.pitch + y / 350, -0.5, 1.4);
  }

  #held(key: string, other: string): number {
    return this.#keys.has(key) || this.#keys.has(other) ? 1 : 0;
  }

  /** The way that the player wants to go, as a multiple of walking speed. */
  readWish(wish: Vector3): Vector3 {
    const right = this.#held("KeyD", "ArrowRight") - this.#held("KeyA", "ArrowLeft");
    const back = this.#held("KeyS", "ArrowDown") - this.#held("KeyW", "ArrowUp");
    wish.set(right + this.#stick.x / STICK_PIXELS, 0, back + this.#stick.y / STICK_PIXELS).clampLength(0, 1);
    return wish.multiplyScalar(1 + 0.7 * this.#held("ShiftLeft", "ShiftRight")).applyAxisAngle(UP, this.yaw);
  }

  /** True once for each press. */
  takeJump(): boolean {
    const jumps = this.#jumps;
    this.#jumps = false;
    return jumps;
  }
}
