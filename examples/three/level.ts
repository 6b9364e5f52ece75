// Makes a three.js scene solid. A node named "door" or "door.001" swings about its origin, one named
// "lift" rises by the `rise` in its extras, and "start" is where the player stands.
import { type Collider, Geometry, Shape, World } from "colli";
import {
  Box3, Group, InstancedMesh, MathUtils, Matrix4, Mesh, type Object3D, Quaternion, Sphere, Vector3,
} from "three";

export const BODY = Shape.capsule(0.35, 1.7);
/** FRONTS is a one-way copy of the level, so that nobody starts on the back of a roof. */
export const Layer = { LEVEL: 1, PEOPLE: 2, FRONTS: 4 };

const UP = new Vector3(0, 1, 0);
const isNamed = (node: Object3D, word: string): boolean =>
  new RegExp(`^${word}(?![a-z])`, "i").test(node.name);

/** The doors and lifts under a node. All that is under one of those is a part of it. */
function moversOf(node: Object3D): Object3D[] {
  return node.children.flatMap((child) => (isNamed(child, "(door|lift)") ? [child] : moversOf(child)));
}

/** The corners of the triangles under a node, less `origin`. */
function cornersOf(node: Object3D, origin: Vector3, corners: number[] = []): number[] {
  if (node instanceof Mesh) {
    const { index, attributes } = node.geometry;
    const [matrix, corner] = [new Matrix4(), new Vector3()];
    const count = index?.count ?? attributes.position.count;
    for (let copy = 0; copy < (node instanceof InstancedMesh ? node.count : 1); copy++) {
      if (node instanceof InstancedMesh) node.getMatrixAt(copy, matrix);
      for (let i = 0; i < count - (count % 3); i++) {
        node.getVertexPosition(index?.getX(i) ?? i, corner).applyMatrix4(matrix);
        corners.push(...node.localToWorld(corner).sub(origin));
      }
    }
  }
  for (const child of node.children) cornersOf(child, origin, corners);
  return corners;
}

function addNode(world: World, node: Object3D, layers = Layer.LEVEL): Collider {
  const geometry = Geometry.mesh(cornersOf(node, node.position), null, { oneWay: layers === Layer.FRONTS });
  const collider = world.add(geometry, { position: node.position, layers });
  geometry.dispose(); // It lives for as long as the collider does.
  return collider;
}

/** A door or a lift, which goes from shut to open and back. */
class Mover {
  /** Set in each tick in which somebody wants it open. */
  wanted = false;
  #openness = 0;
  readonly #isDoor: boolean;
  readonly #collider: Collider;
  readonly #rest: { height: number; rotation: Quaternion };
  readonly #turn = new Quaternion();

  constructor(world: World, private readonly node: Object3D) {
    this.#isDoor = isNamed(node, "door");
    this.#collider = addNode(world, node);
    this.#rest = { height: node.position.y, rotation: node.quaternion.clone() };
    const { center, radius } = new Box3().setFromObject(node).getBoundingSphere(new Sphere());
    if (this.#isDoor) world.add(Shape.sphere(radius + 1.5), { position: center, trigger: true, data: this });
    else this.#collider.data = this;
  }

  update(dt: number): void {
    const { node } = this;
    const speed = this.#isDoor ? 1.5 : 0.35;
    this.#openness = MathUtils.clamp(this.#openness + (this.wanted ? dt : -dt) * speed, 0, 1);
    this.wanted = false;
    const eased = MathUtils.smoothstep(this.#openness, 0, 1);
    if (this.#isDoor) this.#turn.setFromAxisAngle(UP, 1.7 * eased);
    else node.position.y = this.#rest.height + eased * (Number(node.userData.rise) || 4);
    node.quaternion.multiplyQuaternions(this.#turn, this.#rest.rotation);
    this.#collider.move(node.position, this.#turn);
  }
}

export class Level {
  readonly world = new World();
  readonly drawn = new Group();
  readonly bounds: Box3;
  readonly start: Vector3;
  readonly #movers: Mover[];

  constructor(root: Object3D) {
    this.drawn.add(root);
    let marker: Vector3 | undefined;
    root.updateMatrixWorld();
    root.traverse((node) => {
      node.castShadow = node.receiveShadow = true;
      if (isNamed(node, "start")) marker = node.getWorldPosition(new Vector3()).add(UP);
    });
    this.bounds = new Box3().setFromObject(root);
    try {
      if (this.bounds.isEmpty()) throw new Error("it has no triangles");
      const moving = moversOf(root);
      for (const node of moving) this.drawn.attach(node);
      addNode(this.world, root);
      addNode(this.world, root, Layer.FRONTS);
      this.#movers = moving.map((node) => new Mover(this.world, node));
      const start = marker ?? this.findRoom(this.bounds.getCenter(new Vector3()), 0);
      if (!start) throw new Error("it has no level ground with room for a person; is it in metres?");
      this.start = start;
    } catch (error) {
      this.world.dispose();
      throw error;
    }
  }

  /** A place to stand, on a spiral out from `near` that begins at its `first` point. */
  findRoom(near: Vector3, first: number): Vector3 | undefined {
    const size = this.bounds.getSize(new Vector3());
    const down = new Vector3(0, -size.y - 3, 0);
    for (let i = first; i < first + 4000; i++) {
      const from = new Vector3().setFromCylindricalCoords(Math.sqrt(i) * (1 + (i * size.length()) / 5e5),
        2.4 * i, 0.5).add(near);
      const ground = this.world.ray(from, down, { layers: Layer.FRONTS });
      if (!ground || ground.normal.y < 0.8) continue;
      const spot = new Vector3().copy(ground.point).add(UP);
      if (!this.world.overlap(BODY, spot).length) return spot;
    }
    return undefined;
  }

  /** Opens the door whose trigger this is, or calls the lift that it is. */
  use(collider: Collider | null | undefined): void {
    if (collider?.data instanceof Mover) collider.data.wanted = true;
  }

  update(dt: number): void {
    for (const mover of this.#movers) mover.update(dt);
  }
}
