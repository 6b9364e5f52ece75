import { COLLI, layout } from "./layout.js";
import { type Address, allocate, clear, ColliError, floats, words } from "./native.js";
import { type Quat, type Vec3, writeRotation, writeVector } from "./vector.js";

/** A convex shape about its position. It holds no memory of the library's, and never changes. */
export class Shape {
  private constructor(
    private readonly kind: number,
    private readonly half: Vec3,
    private readonly points?: Float32Array,
    private readonly rotation?: Quat,
  ) {}

  static sphere(radius: number): Shape {
    return new Shape(COLLI.SHAPE_SPHERE, { x: radius, y: radius, z: radius });
  }

  /** Along Y. The height is from tip to tip. */
  static capsule(radius: number, height: number): Shape {
    return new Shape(COLLI.SHAPE_CAPSULE, { x: radius, y: height / 2, z: radius });
  }

  /** From its whole sizes, as `THREE.BoxGeometry` is. */
  static box(width: number, height: number, depth: number): Shape {
    return new Shape(COLLI.SHAPE_BOX, { x: width / 2, y: height / 2, z: depth / 2 });
  }

  /** Along Y. */
  static cylinder(radius: number, height: number): Shape {
    return new Shape(COLLI.SHAPE_CYLINDER, { x: radius, y: height / 2, z: radius });
  }

  static ellipsoid(radiusX: number, radiusY: number, radiusZ: number): Shape {
    return new Shape(COLLI.SHAPE_ELLIPSOID, { x: radiusX, y: radiusY, z: radiusZ });
  }

  /** The convex hull of up to 4,096 points, of three numbers each. */
  static hull(points: ArrayLike<number>): Shape {
    if (countTriples(points, "Shape.hull: points") > COLLI.MAX_HULL_POINTS)
      throw new ColliError(`Shape.hull: more than ${COLLI.MAX_HULL_POINTS} points`, COLLI.ERROR_LIMIT);
    return new Shape(COLLI.SHAPE_HULL, { x: 0, y: 0, z: 0 }, Float32Array.from(points));
  }

  /** The same shape, with this rotation. */
  rotated({ x, y, z, w }: Quat): Shape {
    return new Shape(this.kind, this.half, this.points, { x, y, z, w });
  }

  /** @internal */
  static write(shape: Shape, at: Address = scratch): Address {
    if (!(shape instanceof Shape))
      throw new ColliError("expected a Shape, such as Shape.capsule(0.3, 1.8)", COLLI.ERROR_KIND);
    if (shape.kind === COLLI.SHAPE_CAPSULE && shape.half.y < shape.half.x)
      throw new ColliError("a capsule's height less two radii is negative", COLLI.ERROR_NEGATIVE);
    clear(at, fields.sizeof);
    words[(at + fields.kind) >> 2] = shape.kind;
    writeVector(at + fields.half, shape.half, "the shape's size");
    if (shape.rotation) writeRotation(at + fields.rotation, shape.rotation);
    if (shape.points) {
      floats.set(shape.points, hullPoints >> 2);
      words[(at + fields.points) >> 2] = hullPoints;
      words[(at + fields.point_count) >> 2] = shape.points.length / 3;
    }
    return at;
  }
}

/** @internal */
export function countTriples(numbers: ArrayLike<number> | undefined, name: string): number {
  const count = (numbers?.length ?? NaN) / 3;
  if (!Number.isInteger(count))
    throw new ColliError(`${name} must be an array whose length is a multiple of 3`, COLLI.ERROR_INDEX);
  return count;
}

const fields = layout.shape;
const scratch = allocate(fields.sizeof);
const hullPoints = allocate(12 * COLLI.MAX_HULL_POINTS);
