// Draws a survey with WebGL2, on a canvas that is not in the page.

import { add, parallel, perspective, rotate } from "./math.js";
import { lines, triangles } from "./meshes.js";
import { DEPTH, LIT, VERTEX } from "./shaders.js";

/** @import { Node } from "../render/world.js" */
/** @import { Form } from "./meshes.js" */
/** @import { Item, Survey } from "./survey.js" */

/**
 * @typedef {{ program: WebGLProgram, at: Record<string, WebGLUniformLocation | null> }} Shader
 * @typedef {{ array: WebGLVertexArrayObject, buffer: WebGLBuffer, count: number, used: number }} Mesh
 */

const SHADOW_SIZE = 1024;
/** Past this many meshes, those that the last drawing did not use are freed. */
const MESHES_KEPT = 128;

/** Everything that lives in one context. When a context is lost, so is this. */
export class Gpu {
  #gl;
  #lit;
  #depth;
  #shadowMap;
  #shadowTarget;
  #drawings = 0;
  /** @type {Map<string, Mesh>} */
  #meshes = new Map();
  /** @type {WeakMap<Form, string>} */
  #keys = new WeakMap();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#lit = this.#link(LIT);
    this.#depth = this.#link(DEPTH);
    this.#shadowMap = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, this.#shadowMap);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_SIZE, SHADOW_SIZE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    this.#shadowTarget = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#shadowTarget);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, this.#shadowMap, 0);
    gl.enable(gl.CULL_FACE);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.polygonOffset(2, 4);
  }

  /**
   * @param {Survey} survey
   * @param {Node} camera
   * @param {number} aspect
   */
  draw(survey, camera, aspect) {
    const gl = this.#gl;
    const { eye, lights } = survey;
    const { at, program } = this.#lit;
    const shadowed = lights.findIndex((light) => light.shadows);
    this.#drawings++;
    gl.enable(gl.DEPTH_TEST);
    gl.disable(gl.BLEND);
    const shadow = shadowed < 0 ? null : this.#castShadows(survey, camera, lights[shadowed].toward);

    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.useProgram(program);
    const far = Math.max(camera.far_clip, camera.near_clip * 1.001);
    const lens = perspective(eye, camera.yfov, aspect, camera.near_clip, far);
    gl.uniformMatrix4fv(at.lens, false, lens);
    gl.uniform3fv(at.eye, eye.position);
    gl.uniform3fv(at.ambient, survey.ambient);
    gl.uniform1i(at.lights, lights.length);
    gl.uniform1i(at.shadowed, shadowed);
    for (const name of /** @type {const} */ (["place", "toward", "glow"])) {
      const values = lights.flatMap((light) => light[name]);
      if (values.length > 0) gl.uniform4fv(at[`${name}[0]`], values);
    }
    if (shadow) {
      gl.uniformMatrix4fv(at.shadowLens, false, shadow.lens);
      gl.uniform1f(at.shadowTexel, shadow.texel);
    }

    this.#each(survey.solids, this.#lit, gl.TRIANGLES);
    gl.enable(gl.BLEND);
    gl.depthMask(false);
    this.#each(survey.glass, this.#lit, gl.TRIANGLES);
    gl.depthMask(true);
    gl.disable(gl.DEPTH_TEST);
    this.#each(survey.outlines, this.#lit, gl.LINES);
    if (this.#meshes.size > MESHES_KEPT) this.#freeUnused();
  }

  /**
   * Fills the shadow map for the surroundings of what the camera faces.
   * @param {Survey} survey
   * @param {Node} camera
   * @param {number[]} toward
   */
  #castShadows({ eye, solids, glass }, camera, toward) {
    const gl = this.#gl;
    const centre = camera.target ?? add(eye.position, rotate(eye.rotation, [0, 0, -15]));
    const radius = Math.max(6, 0.9 * Math.hypot(...add(centre, eye.position, -1)));
    const lens = parallel(centre, radius, toward);
    const casters = [...solids, ...glass].filter((item) => item.casts && item.color[3] > 0.5);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#shadowTarget);
    gl.viewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.useProgram(this.#depth.program);
    gl.uniformMatrix4fv(this.#depth.at.lens, false, lens);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    this.#each(casters, this.#depth, gl.TRIANGLES);
    gl.disable(gl.POLYGON_OFFSET_FILL);
    return { lens, texel: (2 * radius) / SHADOW_SIZE };
  }

  /**
   * @param {Item[]} items
   * @param {Shader} shader
   * @param {number} mode
   */
  #each(items, { at }, mode) {
    const gl = this.#gl;
    for (const { form, placement, color, shine } of items) {
      const mesh = this.#mesh(form, mode);
      const [x, y, z] = placement.scale;
      gl.frontFace(x * y * z < 0 ? gl.CW : gl.CCW);
      gl.uniform3fv(at.position, placement.position);
      gl.uniform4fv(at.rotation, placement.rotation);
      gl.uniform3fv(at.scale, placement.scale);
      if (at.color) {
        gl.uniform4fv(at.color, color);
        gl.uniform1f(at.shine, shine);
      }
      gl.bindVertexArray(mesh.array);
      gl.drawArrays(mode, 0, mesh.count);
    }
  }

  /**
   * @param {Form} form
   * @param {number} mode
   */
  #mesh(form, mode) {
    const gl = this.#gl;
    const key = this.#keys.get(form) ?? `${mode} ${form}`;
    this.#keys.set(form, key);
    let mesh = this.#meshes.get(key);
    if (!mesh) {
      const vertices = new Float32Array(mode === gl.LINES ? lines(form) : triangles(form));
      const count = vertices.length / 6;
      mesh = { array: gl.createVertexArray(), buffer: gl.createBuffer(), count, used: 0 };
      gl.bindVertexArray(mesh.array);
      gl.bindBuffer(gl.ARRAY_BUFFER, mesh.buffer);
      gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
      for (const attribute of [0, 1]) {
        gl.enableVertexAttribArray(attribute);
        gl.vertexAttribPointer(attribute, 3, gl.FLOAT, false, 24, 12 * attribute);
      }
      this.#meshes.set(key, mesh);
    }
    mesh.used = this.#drawings;
    return mesh;
  }

  #freeUnused() {
    for (const [key, mesh] of this.#meshes) {
      // Each 3D layer is a drawing of its own, so a frame may be several.
      if (mesh.used > this.#drawings - 8) continue;
      this.#gl.deleteVertexArray(mesh.array);
      this.#gl.deleteBuffer(mesh.buffer);
      this.#meshes.delete(key);
    }
  }

  /**
   * @param {string} fragment
   * @returns {Shader}
   */
  #link(fragment) {
    const gl = this.#gl;
    const program = gl.createProgram();
    for (const source of [VERTEX, fragment]) {
      const type = source === VERTEX ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER;
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(`A 3D shader did not link: ${gl.getProgramInfoLog(program)}`);
    }
    /** @type {Shader["at"]} */
    const at = {};
    for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
      const name = gl.getActiveUniform(program, i)?.name ?? "";
      at[name] = gl.getUniformLocation(program, name);
    }
    return { program, at };
  }
}
