// Colours are lit in linear light, and written as premultiplied sRGB.

export const MAX_LIGHTS = 6;

export const VERTEX = `#version 300 es
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 facing;
uniform mat4 lens;
uniform vec3 position, scale;
uniform vec4 rotation;
out vec3 point, normal;

vec3 turned(vec3 v) {
  return v + 2.0 * cross(rotation.yzw, cross(rotation.yzw, v) + rotation.x * v);
}

void main() {
  point = turned(corner * scale) + position;
  normal = turned(facing * scale.yzx * scale.zxy) * (scale.x * scale.y * scale.z < 0.0 ? -1.0 : 1.0);
  gl_Position = lens * vec4(point, 1.0);
}`;

export const DEPTH = `#version 300 es
void main() {}`;

export const LIT = `#version 300 es
precision highp float;
precision highp sampler2DShadow;
in vec3 point, normal;
uniform vec4 color;
uniform float shine; // Below 0 for no lighting.
uniform vec3 eye, ambient;
uniform int lights, shadowed;
uniform vec4 place[${MAX_LIGHTS}]; // And the range, which is 0 for a directional light.
uniform vec4 toward[${MAX_LIGHTS}]; // And the cosine at which a cone is dark.
uniform vec4 glow[${MAX_LIGHTS}]; // And the cosine at which it is at full strength.
uniform mat4 shadowLens;
uniform float shadowTexel; // In metres.
uniform sampler2DShadow shadows;
out vec4 pixel;

float sunlit(vec3 n) {
  // Looking up a point just off the surface stops it from shading itself.
  vec3 at = (shadowLens * vec4(point + n * shadowTexel * 2.0, 1.0)).xyz;
  float outside = smoothstep(0.9, 1.0, max(abs(at.x), max(abs(at.y), abs(at.z))));
  at = at * 0.5 + 0.5;
  vec3 reach = vec3(vec2(0.6, -0.6) / float(textureSize(shadows, 0).x), 0.0);
  float sum = textureLod(shadows, at + reach.xxz, 0.0) + textureLod(shadows, at + reach.xyz, 0.0)
    + textureLod(shadows, at + reach.yxz, 0.0) + textureLod(shadows, at + reach.yyz, 0.0);
  return max(sum / 4.0, outside);
}

void main() {
  if (shine < 0.0) {
    pixel = vec4(color.rgb * color.a, color.a);
    return;
  }
  vec3 n = normalize(normal);
  vec3 view = normalize(eye - point);
  vec3 base = pow(color.rgb, vec3(2.2));
  vec3 sum = base * ambient * (0.75 + 0.25 * n.y);
  for (int i = 0; i < lights; i++) {
    vec3 from = -toward[i].xyz;
    float strength = 1.0;
    if (place[i].w > 0.0) {
      vec3 gap = place[i].xyz - point;
      float near = max(0.0, 1.0 - length(gap) / place[i].w);
      strength = near * near * smoothstep(toward[i].w, glow[i].w, dot(normalize(gap), from));
      from = normalize(gap);
    }
    if (i == shadowed) strength *= sunlit(n);
    float highlight = shine * pow(max(0.0, dot(n, normalize(from + view))), 24.0 + 72.0 * shine);
    sum += (base + highlight) * glow[i].rgb * strength * max(0.0, dot(n, from));
  }
  pixel = vec4(pow(min(sum, 1.0), vec3(1.0 / 2.2)) * color.a, color.a);
}`;
