/* exported pick */
// Finds what lies under the pointer, by testing a ray against every triangle that is shown.
"use strict";

/** A direction in a pose's own space. The matrix has no shear, so its columns are at right angles.
 * @param {Matrix} matrix @param {Vector} direction */
function toLocal(matrix, direction) {
  const columns = [0, 4, 8].map((start) => matrix.slice(start, start + 3));
  return columns.map((column) => Vec.dot(direction, column) / Vec.dot(column, column));
}

/** Möller and Trumbore's test. It makes no arrays, since a level may have a million triangles.
 * @param {Float32Array} t @param {number} i @param {Vector} from @param {Vector} way */
function rayTriangle(t, i, from, way) {
  const ax = t[i + 3] - t[i], ay = t[i + 4] - t[i + 1], az = t[i + 5] - t[i + 2];
  const bx = t[i + 6] - t[i], by = t[i + 7] - t[i + 1], bz = t[i + 8] - t[i + 2];
  const ox = from[0] - t[i], oy = from[1] - t[i + 1], oz = from[2] - t[i + 2];
  const px = way[1] * bz - way[2] * by, py = way[2] * bx - way[0] * bz, pz = way[0] * by - way[1] * bx;
  const qx = oy * az - oz * ay, qy = oz * ax - ox * az, qz = ox * ay - oy * ax;
  const area = ax * px + ay * py + az * pz;
  const u = (ox * px + oy * py + oz * pz) / area, v = (way[0] * qx + way[1] * qy + way[2] * qz) / area;
  return u >= 0 && v >= 0 && u + v <= 1 ? (bx * qx + by * qy + bz * qz) / area : Infinity;
}

/** The nearest surface at a pixel that is neither hidden nor cut away.
 * @param {View} view @param {number} x @param {number} y */
function pick({ scene, camera, tick, hidden, cutHeight }, x, y) {
  const way = camera.rayAt(x, y);
  const [eyeHeight, climb] = [Vec.dot(camera.eye, scene.up), Vec.dot(way, scene.up)];
  let [depth, found] = [Infinity, /** @type {Thing | undefined} */ (undefined)];
  for (const thing of scene.things.values()) {
    const pose = scene.pose(thing, tick);
    if (!pose || hidden.has(LAYER_LOOKS[pose.layer].name)) continue;
    const top = LAYER_LOOKS[pose.layer].style.cut ? cutHeight : Infinity;
    const from = toLocal(pose.matrix, Vec.sub(camera.eye, pose.position));
    const [localWay, { triangles }] = [toLocal(pose.matrix, way), pose.mesh];
    for (let i = 0; i < triangles.length; i += 9) {
      const along = rayTriangle(triangles, i, from, localWay);
      if (along < depth && along > camera.near && eyeHeight + along * climb <= top)
        [depth, found] = [along, thing];
    }
  }
  return found && { thing: found, depth, point: Vec.along(camera.eye, way, depth) };
}
