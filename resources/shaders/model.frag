in vec2 uv;
uniform sampler2D baseTexture;
uniform vec4 tiling;
uniform sampler2D normalMap;
uniform sampler2D surfaceMap;
uniform vec3 finish;  // Roughness, how metallic, and opacity.

#ifndef SHADOW
in vec3 position;
in vec3 normal;
in vec3 shadowPlace;
flat in vec3 colour;
flat in vec4 highlight;
out vec4 pixel;

// The tangents come from how the place and the UVs change across the screen, so a mesh needs none of its own.
vec3 bumped(vec3 facing, vec2 at) {
  vec3 across = cross(dFdy(position), facing);
  vec3 along = cross(facing, dFdx(position));
  vec3 tangent = across * dFdx(at).x + along * dFdy(at).x;
  vec3 down = across * dFdx(at).y + along * dFdy(at).y;
  vec3 bump = texture(normalMap, at).rgb * 2.0 - 1.0;
  float size = inversesqrt(max(max(dot(tangent, tangent), dot(down, down)), 1e-30));
  return normalize((tangent * bump.x - down * bump.y) * size + facing * max(bump.z, 0.05));
}
#endif

void main() {
  vec2 at = uv * tiling.xy + tiling.zw;
#ifdef TEXTURED
  vec4 painted = texture(baseTexture, at);
#else
  vec4 painted = vec4(1.0);
#endif
#ifdef CUT_OUT
  if (painted.a < 0.5) discard;
#endif
#ifdef MASK
  pixel = vec4(colour, 1.0);
#elif !defined(SHADOW)
#ifdef ONE_SIDED
  if (!gl_FrontFacing) discard;
#endif
  // Both faces are drawn by default, because models from elsewhere are often wound inside out.
  vec3 facing = normalize(normal);
  if (!gl_FrontFacing && dot(facing, eye - position) < 0.0) facing = -facing;
  vec2 surface = finish.xy;
#ifdef NORMAL_MAP
  facing = bumped(facing, at);
#endif
#ifdef SURFACE_MAP
  surface *= texture(surfaceMap, at).gb;
#endif
  pixel = shade(mix(painted.rgb * colour, highlight.rgb, highlight.a), position, facing, shadowPlace, surface.x, surface.y);
#if defined(BLEND) && defined(DECAL_1)
  pixel.a = finish.z;
#elif defined(BLEND)
  float square = max(dot(normalize(normal), normalize(eye - position)), 0.0);
  if (square == 0.0) discard;
  pixel.rgb = mix(pixel.rgb, colour, 0.6);
  pixel.a = finish.z * square * square;
#endif
#ifdef GLOWS
  pixel = vec4(colour, 1.0);
#endif
#endif
}
