// Finds places to stand in a level that says nothing about them.
import { type Filter, Shape, type World } from "colli";
import { addObject, objectOf } from "colli/three";
import { Box3, BoxGeometry, Mesh, MeshLambertMaterial, type Object3D, Vector3 } from "three";

export const BODY = Shape.capsule(0.35, 1.7);
export const UP = new Vector3(0, 1, 0);
/** FRONTS is a one-way copy of the level, which tells the inside of a block from a room. */
export const Layer = { LEVEL: 1, PEOPLE: 2, FRONTS: 4 };

const [LEVEL, FRONTS] = [{ layers: Layer.LEVEL }, { layers: Layer.FRONTS }];
const horizontal = (length: number, yaw: number) => new Vector3().setFromCylindricalCoords(length, yaw, 0);
const vertical = (length: number) => new Vector3(0, length, 0);
const around = (length: number) => Array.from({ length: 8 }, (_, i) => horizontal(length, (i * Math.PI) / 4));
const boundsOf = (object: Object3D) => new Box3().setFromObject(object);

export class Ground {
  readonly bounds = new Box3();
  /** The middle of the widest mesh, at the height where modellers put the ground. */
  readonly #middle = new Vector3();
  readonly #size: number;

  constructor(private readonly world: World, private readonly drawn: Object3D) {
    let widest = -1;
    const { colliders } = addObject(world, drawn, { ...FRONTS, triggerLayers: Layer.FRONTS, oneWay: true });
    for (const object of new Set(colliders.map(objectOf) as Object3D[])) {
      if (/-trigger/i.test(object.name)) continue;
      const box = boundsOf(object), { x, z } = box.getSize(new Vector3());
      if (x * z > widest) box.getCenter(this.#middle).setY(0);
      widest = Math.max(widest, x * z);
      this.bounds.union(box);
    }
    if (this.bounds.isEmpty()) throw new Error("there is nothing in it to walk on");
    this.#size = this.bounds.getSize(new Vector3()).length() + 10;
  }

  /** On the ground under the mark, if there is any. A model with no floor is given one. */
  findStart(mark?: Vector3): Vector3 {
    const { min, max } = this.bounds, size = this.#size;
    const under = mark && this.world.ray(mark.clone().add(vertical(0.3)), vertical(-size), FRONTS);
    if (under) return vertical(0.9).add(under.point);
    const near = UP.clone().add(mark ?? this.#middle);
    const found = this.findPlace(near, 0) ?? this.findPlace(near, 0, LEVEL);
    if (found) return found;
    const floor = new Mesh(new BoxGeometry(3 * size, 1, 3 * size), new MeshLambertMaterial({ color: "tan" }));
    this.bounds.getCenter(floor.position).y = min.y - 0.5;
    this.drawn.add(Object.assign(floor, { receiveShadow: true }));
    addObject(this.world, floor);
    return new Vector3(floor.position.x, min.y + 1, max.z + 3);
  }

  /** Searches a spiral from its `first` point on, for the place closest to `near`. Height counts
   * fivefold, so that the ground wins over a roof or a cellar. */
  findPlace(near: Vector3, first: number, floors: Filter = FRONTS): Vector3 | undefined {
    let best: Vector3 | undefined, least = Infinity;
    for (let i = first, radius = 0; i < first + 2000 && radius < least; i++) {
      radius = Math.sqrt(i) * (0.5 + (i * this.#size) / 2e5);
      const from = horizontal(radius, 2.4 * i).add(near).setY(this.bounds.max.y + 1);
      for (let hit; (hit = this.world.ray(from, vertical(-this.#size), floors));) {
        const spot = UP.clone().add(hit.point), cost = radius + 5 * Math.abs(spot.y - near.y);
        from.y = hit.point.y - 0.5 - 1e-6 * this.#size;
        if (cost < least && hit.normal.y > 0.72 && this.#isOutside(spot) && this.#canWalkFrom(spot))
          [best, least] = [spot, cost];
      }
    }
    return best;
  }

  /** Inside a block, the back of a face is overhead. A sky that is around everything does not count. */
  #isOutside(spot: Vector3): boolean {
    const front = this.world.ray(spot, vertical(this.#size), FRONTS)?.fraction ?? 1;
    const roof = this.world.ray(spot, vertical(this.#size), LEVEL);
    return !roof || front - roof.fraction < 1e-6 || boundsOf(objectOf(roof) as Object3D).equals(this.bounds);
  }

  /** The body fits, some way is open, and most ways do not lead over a drop as from the top of a wall.
   * In a small model a floor has to be wider, or a car's roof would be one. */
  #canWalkFrom(spot: Vector3): boolean {
    const { world } = this;
    const drops = around(this.#size < 25 ? 2.5 : 1.2).filter((way) =>
      !world.ray(spot, way, LEVEL) && !world.ray(way.add(spot), vertical(-3.5), LEVEL));
    return drops.length < 4 && around(1).some((way) => !world.sweep(BODY, spot, way, LEVEL));
  }
}
