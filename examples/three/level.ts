// A level to walk. A node named "door" swings about its origin, and one named "lift" rises by the `rise`
// in its extras. An empty named "start" is where the player stands.
import { type Collider, Shape, World } from "colli";
import { addObject, type ObjectColliders, objectOf } from "colli/three";
import { Box3, Group, MathUtils, type Object3D, Quaternion, Sphere, Vector3 } from "three";

import { Ground, UP } from "./ground.ts";

/** "Door" and "door.001" are doors, and "Door_Frame" is not. */
const isNamed = (node: Object3D, word: string): boolean =>
  new RegExp(`^${word}(-moving)?[._ ]?\\d*$`, "i").test(node.name);

/** A door or a lift, which opens while somebody wants it to. */
class Mover {
  readonly #rest: { position: Vector3; rotation: Quaternion };
  readonly #ball: Sphere;
  readonly #turn = new Quaternion();
  readonly rise: number;
  #openness = 0;
  #way = -1;
  #swing = 1;
  #wanted = false;
  /** The seconds for which it goes back, because it has crushed somebody. */
  #retreat = 0;

  constructor(world: World, private readonly node: Object3D) {
    this.rise = isNamed(node, "lift") ? Number(node.userData.rise) || 4 : 0;
    this.#rest = { position: node.position.clone(), rotation: node.quaternion.clone() };
    const { center, radius } = (this.#ball = new Box3().setFromObject(node).getBoundingSphere(new Sphere()));
    if (!this.rise) world.add(Shape.sphere(radius + 1.5), { position: center, trigger: true, data: this });
    node.userData.colli_role = "moving";
  }

  /** A door swings away from whoever opens it. */
  call(from: Vector3): void {
    this.#wanted = true;
    if (this.#openness) return;
    const leaf = this.#ball.center.clone().sub(this.#rest.position);
    this.#swing = leaf.cross(from.clone().sub(this.#rest.position)).y > 0 ? -1 : 1;
  }

  backOff(): void {
    if (this.#retreat <= 0) [this.#retreat, this.#way] = [1, -this.#way];
  }

  update(dt: number): void {
    if ((this.#retreat -= dt) <= 0) this.#way = this.#wanted ? 1 : -1;
    this.#wanted = false;
    this.#openness = MathUtils.clamp(this.#openness + this.#way * dt * (this.rise ? 0.35 : 1.5), 0, 1);
    const eased = MathUtils.smoothstep(this.#openness, 0, 1);
    this.#turn.setFromAxisAngle(UP, this.rise ? 0 : 1.7 * this.#swing * eased);
    this.node.quaternion.multiplyQuaternions(this.#turn, this.#rest.rotation);
    this.node.position.y = this.#rest.position.y + eased * this.rise;
  }
}

export class Level {
  readonly world = new World();
  readonly drawn = new Group();
  readonly ground: Ground;
  readonly start: Vector3;
  /** Whoever is below this height has fallen off. */
  readonly bottom: number;
  readonly #movers = new Map<Object3D | undefined, Mover>();
  readonly #colliders: ObjectColliders;

  constructor(root: Object3D) {
    const nodes: Object3D[] = [];
    this.drawn.add(root).traverse((node) => nodes.push(node));
    for (const node of nodes) node.castShadow = node.receiveShadow = true;
    const mark = nodes.find((node) => isNamed(node, "start") && !node.getObjectByProperty("isMesh", true));
    try {
      for (const node of nodes.filter((node) => isNamed(node, "(door|lift)"))) {
        // One that is inside another, such as a mesh with its node's name, is a part of that.
        if (!this.#movers.has(node.parent ?? undefined))
          this.#movers.set(node, new Mover(this.world, (this.drawn.attach(node), node)));
      }
      this.#colliders = addObject(this.world, this.drawn);
      this.ground = new Ground(this.world, this.drawn);
      this.start = this.ground.findStart(mark?.getWorldPosition(new Vector3()));
      const rises = [...this.#movers.values()].map(({ rise }) => rise);
      this.bottom = this.ground.bounds.min.y + Math.min(0, ...rises) - 10;
    } catch (error) {
      this.world.dispose();
      throw error;
    }
  }

  /** The door or the lift that a collider belongs to, or whose trigger it is. */
  moverOf(collider: Collider | null | undefined): Mover | undefined {
    return collider?.data instanceof Mover ? collider.data : this.#movers.get(objectOf(collider));
  }

  update(dt: number): void {
    for (const mover of this.#movers.values()) mover.update(dt);
    this.#colliders.update();
  }
}
