// Finds places to stand in a level that says nothing about them.
import { Shape, type World } from "colli";
import { addObject } from "colli/three";
import { Box3, BoxGeometry, Mesh, MeshLambertMaterial, type Object3D, Vector3 } from "three";

export const BODY = Shape.capsule(0.35, 1.7);
export const UP = new Vector3(0, 1, 0);
/** FRONTS is a one-way copy of the level, which tells the inside of a block from a room. */
export const Layer = { LEVEL: 1, PEOPLE: 2, FRONTS: 4 };

const [LEVEL, FRONTS] = [{ layers: Layer.LEVEL }, { layers: Layer.FRONTS }];
const horizontal = (length: number, yaw: number) => new Vector3().setFromCylindricalCoords(length, yaw, 0);
const HEADINGS = Array.from({ length: 8 }, (_, i) => horizontal(1, (i * Math.PI) / 4));
const vertical = (length: number): Vector3 => new Vector3(0, length, 0);

export class Ground {
  readonly bounds: Box3;
  readonly #size: number;

  constructor(private readonly world: World, private readonly drawn: Object3D) {
    this.bounds = new Box3().setFromObject(drawn);
    this.#size = this.bounds.getSize(new Vector3()).length() + 10;
    addObject(world, drawn, { layers: Layer.FRONTS, triggerLayers: Layer.FRONTS, oneWay: true });
  }

  /** At the mark, if there is ground under that. A model with no floor is given one. */
  findStart(mark?: Vector3): Vector3 {
    const marked = mark?.clone().add(UP), { min, max } = this.bounds, size = this.#size;
    if (marked && this.world.ray(marked, vertical(-size), LEVEL) && this.#hasRoom(marked)) return marked;
    const middle = mark ?? this.bounds.getCenter(new Vector3());
    const found = this.findPlace(middle, 0) ?? this.findPlace(middle, 0, LEVEL);
    if (found) return found;
    const floor = new Mesh(new BoxGeometry(3 * size, 1, 3 * size), new MeshLambertMaterial({ color: "tan" }));
    this.bounds.getCenter(floor.position).y = min.y - 0.5;
    this.drawn.add(Object.assign(floor, { receiveShadow: true }));
    addObject(this.world, floor);
    return new Vector3(floor.position.x, min.y + 1, max.z + 3);
  }

  /** Searches a spiral around `near`, from its `first` point on. At each point it takes the top floor,
   * unless that is the roof of a room. */
  findPlace(near: Vector3, first: number, floors = FRONTS): Vector3 | undefined {
    for (let i = first; i < first + 2000; i++) {
      const from = horizontal(Math.sqrt(i) * (0.5 + (i * this.#size) / 2e5), 2.4 * i);
      const spots: Vector3[] = [];
      from.add(near).y = this.bounds.max.y + 1;
      for (let hit; (hit = this.world.ray(from, vertical(-this.#size), floors)); from.y -= 0.5) {
        const spot = from.copy(hit.point).clone().add(UP);
        if (hit.normal.y > 0.8 && this.#hasRoom(spot) && this.#isOnFloor(spot)) spots.push(spot);
      }
      if (spots.length) return spots.findLast((spot) => this.#wallsWithin(spot, 50) >= 6) ?? spots[0];
    }
    return undefined;
  }

  /** Inside a block, what is above is the back of a face. */
  #hasRoom(spot: Vector3): boolean {
    const up = vertical(this.#size);
    const [any, front] = [LEVEL, FRONTS].map((faces) => this.world.ray(spot, up, faces)?.fraction ?? 1);
    return front - any < 1e-3 && !this.world.sweep(BODY, spot, vertical(0.01), LEVEL);
  }

  #wallsWithin(spot: Vector3, reach: number): number {
    return HEADINGS.filter((way) => this.world.sweep(BODY, spot, way.clone().setLength(reach), LEVEL)).length;
  }

  /** The body can walk away, and most ways do not lead over a drop, as they do from the top of a wall. */
  #isOnFloor(spot: Vector3): boolean {
    const drops = HEADINGS.filter((way) => !this.world.ray(spot, way.clone().multiplyScalar(2.5), LEVEL) &&
      !this.world.ray(spot.clone().addScaledVector(way, 2.5), vertical(-3), LEVEL));
    return drops.length < 4 && this.#wallsWithin(spot, 1) < 8;
  }
}
