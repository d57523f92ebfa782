in vec2 uv;
uniform sampler2D baseTexture;
uniform vec4 tiling;

#ifndef SHADOW
in vec3 position;
in vec3 normal;
in vec3 shadowPlace;
flat in vec3 colour;
flat in vec4 highlight;
out vec4 pixel;
#endif

void main() {
#ifdef TEXTURED
  vec4 painted = texture(baseTexture, uv * tiling.xy + tiling.zw);
#else
  vec4 painted = vec4(1.0);
#endif
#ifdef CUT_OUT
  if (painted.a < 0.5) discard;
#endif
#ifndef SHADOW
#ifdef ONE_SIDED
  if (!gl_FrontFacing) discard;
#endif
  // Both faces are drawn by default, because models from elsewhere are often wound inside out.
  vec3 facing = normalize(normal);
  if (!gl_FrontFacing && dot(facing, eye - position) < 0.0) facing = -facing;
  pixel = shade(mix(painted.rgb * colour, highlight.rgb, highlight.a), position, facing, shadowPlace);
#ifdef GLOWS
  pixel = vec4(colour, 1.0);
#endif
#endif
}
