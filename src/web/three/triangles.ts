// The triangles that three.js draws for a mesh.
import { type BatchedMesh, type InstancedMesh, Matrix4, type Mesh, type SkinnedMesh, Vector3 } from "three";

/** One drawing of a mesh: the mesh itself, or one of its instances. */
export interface Copy {
  mesh: Mesh;
  instance?: number;
  /** The range of its corners, as in `drawRange`. */
  start: number;
  count: number;
}

/** The ids of a batch have gaps where instances were deleted, and three.js throws for those. */
function batchedCopies(mesh: BatchedMesh): Copy[] {
  const copies: Copy[] = [];
  for (let instance = 0; copies.length < mesh.instanceCount && instance < mesh.maxInstanceCount; instance++) {
    try {
      const range = mesh.getGeometryRangeAt(mesh.getGeometryIdAt(instance));
      if (range) copies.push({ mesh, instance, start: range.start, count: range.count });
    } catch {
      continue;
    }
  }
  return copies;
}

export function copiesOf(mesh: Mesh): Copy[] {
  const { index, attributes, drawRange } = mesh.geometry;
  // Only its shader knows where an instanced geometry is drawn, as for a wide line.
  if (!attributes.position || "isInstancedBufferGeometry" in mesh.geometry) return [];
  if ((mesh as BatchedMesh).isBatchedMesh) return batchedCopies(mesh as BatchedMesh);
  const start = Math.max(drawRange.start, 0);
  const count = Math.min(drawRange.start + drawRange.count, (index ?? attributes.position).count) - start;
  if (!(mesh as InstancedMesh).isInstancedMesh) return [{ mesh, start, count }];
  const { count: length } = mesh as InstancedMesh;
  return Array.from({ length }, (_, instance) => ({ mesh, instance, start, count }));
}

export function worldMatrixOf({ mesh, instance }: Copy, matrix = new Matrix4()): Matrix4 {
  if (instance === undefined) return matrix.copy(mesh.matrixWorld);
  (mesh as InstancedMesh).getMatrixAt(instance, matrix);
  return matrix.premultiply(mesh.matrixWorld);
}

/** Whether its vertices are its geometry's own, so that other meshes can share them. */
export const isRigid = (mesh: Mesh): boolean =>
  !(mesh as SkinnedMesh).isSkinnedMesh && !mesh.morphTargetInfluences?.some((weight) => weight);

/** Three numbers for each corner, in the present pose. A mirror swaps corners, to keep the fronts. */
export function cornersOf({ mesh, start, count }: Copy, matrix = new Matrix4()): Float32Array {
  const corners = new Float32Array(3 * (count - (count % 3)));
  const [corner, mirrors] = [new Vector3(), matrix.determinant() < 0];
  for (let i = 0; i < corners.length / 3; i++) {
    const place = start + (mirrors ? i + 2 - 2 * (i % 3) : i);
    mesh.getVertexPosition(mesh.geometry.index?.getX(place) ?? place, corner);
    corner.applyMatrix4(matrix).toArray(corners, 3 * i);
  }
  return corners;
}
