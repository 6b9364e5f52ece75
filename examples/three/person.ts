// A character, and the figure that is drawn for it.
import type { Character, Collider } from "colli";
import { CapsuleGeometry, Group, MathUtils, Mesh, MeshStandardMaterial, Vector3 } from "three";

import { BODY, Layer } from "./ground.ts";
import type { Level } from "./level.ts";

const [SPEED, JUMP_SPEED, GRAVITY] = [4.5, 7.5, 20];

const TORSO = new CapsuleGeometry(0.35, 1, 8, 20);
const EYE = new CapsuleGeometry(0.05, 0.08, 4, 8);

export class Person {
  readonly figure = new Group();
  readonly character: Character;
  readonly #velocity = new Vector3();
  readonly #triggers = new Set<Collider>();
  /** How far the figure lags behind the steps that the character takes at once. */
  #lag = 0;
  #crushedFor = 0;

  constructor(private readonly level: Level, private readonly home: Vector3, color: number, strength = 0) {
    this.character = level.world.addCharacter(BODY, home,
      { gravity: GRAVITY, layers: Layer.PEOPLE, filter: { layers: Layer.LEVEL | Layer.PEOPLE }, strength });
    const dark = new MeshStandardMaterial({ color: 0x24324a, roughness: 0.4 });
    const torso = new Mesh(TORSO, new MeshStandardMaterial({ color, roughness: 0.6 }));
    torso.castShadow = true;
    this.figure.add(torso, ...[-0.12, 0.12].map((x) =>
      new Mesh(EYE, dark).translateX(x).translateY(0.45).translateZ(0.31)));
    this.figure.position.copy(home);
    this.figure.rotation.y = Math.PI;
  }

  /** `wish` is a multiple of walking speed. */
  update(wish: Vector3, jumps: boolean, dt: number): void {
    const { character, level, figure } = this;
    this.#velocity.x = MathUtils.damp(this.#velocity.x, SPEED * wish.x, 12, dt);
    this.#velocity.z = MathUtils.damp(this.#velocity.z, SPEED * wish.z, 12, dt);
    character.walk(this.#velocity, dt, jumps ? JUMP_SPEED : 0);

    for (const trigger of character.entered) this.#triggers.add(trigger);
    for (const trigger of character.left) this.#triggers.delete(trigger);
    for (const trigger of this.#triggers) if (trigger.data) level.moverOf(trigger)?.call(figure.position);
    level.moverOf(character.ground?.collider)?.call(figure.position);
    if (character.crusher)
      for (const { collider } of character.contacts) level.moverOf(collider)?.backOff();
    level.moverOf(character.crusher)?.backOff();
    this.#crushedFor = character.crusher ? this.#crushedFor + dt : 0;

    this.#lag = MathUtils.damp(this.#lag + character.stepped, 0, 14, dt);
    if (character.position.y < level.bottom || this.#crushedFor > 2) character.teleport(this.home);
    figure.position.copy(character.position).y -= this.#lag;
    if (this.#velocity.lengthSq() > 0.1) figure.rotation.y = Math.atan2(this.#velocity.x, this.#velocity.z);
  }
}

/** Strolls, turns at walls, and keeps off edges. */
export class Wanderer extends Person {
  readonly #wish = new Vector3();
  #patience = 0;

  wander(dt: number): void {
    const { character } = this;
    character.guardEdges = true;
    this.#patience -= character.wall ? 8 * dt : dt;
    if (this.#patience <= 0) {
      this.#wish.setFromCylindricalCoords(0.35, 2 * Math.PI * Math.random(), 0);
      this.#patience = 2 + 3 * Math.random();
    }
    this.update(this.#wish, false, dt);
  }
}
