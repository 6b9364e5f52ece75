/* exported Renderer */
// Draws triangles and wide lines with WebGL 2.
"use strict";

/**
 * @typedef {object} Style
 * @property {string} colour as #rrggbb
 * @property {number} [fill] the opacity of faces
 * @property {number} [edges] how strongly the edges of triangles show
 * @property {number} [stroke] the width of lines, in pixels
 * @property {string} [ink] the colour of lines, if it is another
 * @property {boolean} [cut] whether what is above the cut is left out
 * @property {boolean} [behind] whether it shows through what is in front
 * @typedef {{mesh: Mesh, matrix: Matrix, style: Style}} Drawing
 */

const SHADER_HEAD = `#version 300 es
  precision highp float;
  uniform mat4 projection, placement;
  uniform vec4 colour;
  uniform vec3 up, light;
  uniform vec2 screen;
  uniform float cut, edges, stroke, haze;
`;

const FACE_SHADERS = [`
  layout(location = 0) in vec3 corner;
  out vec3 place, weights;
  void main() {
    place = (placement * vec4(corner, 1)).xyz;
    weights = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
    gl_Position = projection * vec4(place, 1);
  }`, `
  in vec3 place, weights;
  out vec4 pixel;
  void main() {
    vec3 normal = normalize(cross(normalize(dFdx(place)), normalize(dFdy(place))));
    vec3 inset = weights / fwidth(weights);
    if (dot(place, up) > cut) discard;
    float lit = 0.5 + 0.17 * dot(normal, up) + 0.4 * max(dot(normal, light), 0.0);
    lit *= 1.0 - edges * (1.0 - smoothstep(0.0, 1.2, min(inset.x, min(inset.y, inset.z))));
    float fade = 0.8 * smoothstep(0.0, 1.0, (length(place) - haze) / (4.0 * haze));
    pixel = vec4(mix(colour.rgb * lit, vec3(0.09, 0.11, 0.15), fade), 1) * colour.a;
  }`];

// Each line is one instance of a strip of four corners, clipped here so that its width is right.
const LINE_SHADERS = [`
  layout(location = 0) in vec3 start;
  layout(location = 1) in vec3 end;
  out float height;
  void main() {
    bool second = gl_VertexID > 1;
    vec4 own = placement * vec4(second ? end : start, 1);
    vec4 a = projection * own, b = projection * placement * vec4(second ? start : end, 1);
    float aheadA = a.z + a.w, aheadB = b.z + b.w;
    if (aheadA < 0.0 && aheadB > 0.0) a = mix(a, b, aheadA / (aheadA - aheadB));
    if (aheadB < 0.0 && aheadA > 0.0) b = mix(b, a, aheadB / (aheadB - aheadA));
    vec2 way = normalize((b.xy / b.w - a.xy / a.w) * screen + 1e-9);
    float side = (gl_VertexID % 2 == 0) == second ? 1.0 : -1.0;
    height = dot(own.xyz, up);
    gl_Position = a + vec4(vec2(-way.y, way.x) * side * stroke / screen * a.w, 0, 0);
  }`, `
  in float height;
  out vec4 pixel;
  void main() {
    if (height > cut) discard;
    pixel = vec4(colour.rgb, 1) * colour.a;
  }`];

/** @typedef {{program: WebGLProgram, at: (name: string) => WebGLUniformLocation | null}} Shader */

class Renderer {
  /** @type {Map<Float32Array, WebGLBuffer>} */
  #buffers = new Map();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.faces = this.#compile(FACE_SHADERS);
    this.lines = this.#compile(LINE_SHADERS);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.BLEND);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.enableVertexAttribArray(0);
  }

  /** @param {string[]} sources @returns {Shader} */
  #compile(sources) {
    const { gl } = this;
    const program = gl.createProgram();
    [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].forEach((stage, i) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
      gl.shaderSource(shader, SHADER_HEAD + sources[i]);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS))
      throw new Error(`A shader did not build: ${gl.getProgramInfoLog(program)}`);
    /** @type {Record<string, WebGLUniformLocation | null>} */
    const found = {};
    return { program, at: (name) => (found[name] ??= gl.getUniformLocation(program, name)) };
  }

  /** @param {Float32Array} coordinates */
  #bind(coordinates) {
    const { gl } = this;
    const known = this.#buffers.get(coordinates);
    const buffer = known ?? gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    if (known) return;
    gl.bufferData(gl.ARRAY_BUFFER, coordinates, gl.STATIC_DRAW);
    this.#buffers.set(coordinates, buffer);
  }

  /** @param {Camera} camera @param {number} cut a height @param {Drawing[]} drawings */
  draw(camera, cut, drawings) {
    const { gl } = this;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const light = Vec.unit(Vec.along(Vec.along(camera.up, camera.axes[0], -0.7), camera.axes[2], 0.6));
    for (const { program, at } of [this.faces, this.lines]) {
      gl.useProgram(program);
      gl.uniformMatrix4fv(at("projection"), false, camera.projection);
      gl.uniform3fv(at("up"), camera.up);
      gl.uniform3fv(at("light"), light);
      gl.uniform2f(at("screen"), camera.width, camera.height);
      gl.uniform1f(at("haze"), camera.distance);
    }

    const opaque = (/** @type {Drawing} */ { style }) => style.fill === 1;
    const view = { eye: camera.eye, cut: cut - Vec.dot(camera.eye, camera.up) };
    for (const drawing of drawings.filter(opaque)) this.#drawFaces(drawing, view);
    gl.depthMask(false);
    for (const drawing of drawings) {
      if (drawing.style.fill && !opaque(drawing)) this.#drawFaces(drawing, view);
    }
    for (const drawing of drawings) if (drawing.style.stroke) this.#drawLines(drawing, view);
  }

  /** @typedef {{eye: Vector, cut: number}} Sight */

  /** @param {Shader} shader @param {Drawing} drawing @param {Sight} view @param {number} opacity */
  #prepare({ program, at }, { matrix, style }, view, opacity) {
    const { gl } = this;
    const relative = [...matrix.slice(0, 12), ...Vec.sub(matrix.slice(12), view.eye), 1];
    const rgb = [1, 3, 5].map((i) => parseInt(style.colour.slice(i, i + 2), 16) / 255);
    gl.useProgram(program);
    gl.uniformMatrix4fv(at("placement"), false, relative);
    gl.uniform4fv(at("colour"), [...rgb, opacity]);
    gl.uniform1f(at("cut"), style.cut ? Math.min(view.cut, 1e30) : 1e30);
    gl.uniform1f(at("edges"), style.edges ?? 0);
    gl.uniform1f(at("stroke"), style.stroke ?? 0);
    gl.depthFunc(style.behind ? gl.ALWAYS : gl.LEQUAL);
  }

  /** @param {Drawing} drawing @param {Sight} view */
  #drawFaces(drawing, view) {
    const { gl } = this;
    const { mesh, style } = drawing;
    if (!mesh.triangles.length) return;
    this.#prepare(this.faces, drawing, view, style.fill ?? 1);
    // Solid faces stand back, so that highlights and lines in their plane win.
    gl.polygonOffset(style.fill === 1 ? 1.5 : 0, style.fill === 1 ? 4 : 0);
    this.#bind(mesh.triangles);
    gl.disableVertexAttribArray(1);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    gl.vertexAttribDivisor(0, 0);
    gl.drawArrays(gl.TRIANGLES, 0, mesh.triangles.length / 3);
  }

  /** @param {Drawing} drawing @param {Sight} view */
  #drawLines(drawing, view) {
    const { gl } = this;
    const { lines } = drawing.mesh;
    if (!lines.length) return;
    const style = { ...drawing.style, colour: drawing.style.ink ?? drawing.style.colour };
    this.#prepare(this.lines, { ...drawing, style }, view, style.behind ? 0.4 : 0.9);
    this.#bind(lines);
    for (const end of [0, 1]) {
      gl.enableVertexAttribArray(end);
      gl.vertexAttribPointer(end, 3, gl.FLOAT, false, 24, 12 * end);
      gl.vertexAttribDivisor(end, 1);
    }
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, lines.length / 6);
  }
}
