in vec3 position;
in vec3 normal;
in vec3 colour;
in float mayBeBare;
in vec3 shadowPlace;

uniform vec2 gridShift;  // Of the floating origin, in metres from a line of the coarser grid.

out vec4 pixel;

#if defined(TEXTURED) && GROUND_TEXTURES
in vec4 weights[2];
uniform sampler2D ground0, ground1, ground2, ground3, ground4, ground5, ground6, ground7;
// For each: the copies to a metre, and the UV of the floating origin.
uniform vec3 mapping0, mapping1, mapping2, mapping3, mapping4, mapping5, mapping6, mapping7;

// The ground is cut into winding patches along the contours of a noise, and each shows the image with another shift. So no
// pattern repeats, and two lookups are enough to blend any patch into the next.
vec3 untiled(sampler2D image, vec3 mapping, float patches) {
  vec2 uv = position.xz * mapping.x + mapping.yz;
  vec2 across = dFdx(uv), down = dFdy(uv);
  float number = floor(patches);
  vec3 first = textureGrad(image, uv + sin(vec2(3.1, 7.3) * number), across, down).rgb;
  vec3 second = textureGrad(image, uv + sin(vec2(3.1, 7.3) * (number + 1.0)), across, down).rgb;
  return mix(first, second, smoothstep(0.2, 0.8, patches - number + 0.3 * dot(second - first, vec3(0.33))));
}
#endif

float gridLine(float spacing) {
  vec2 cells = (position.xz + gridShift) / spacing;
  vec2 perPixel = fwidth(cells);
  vec2 line = max(1.0 - abs(fract(cells + 0.5) - 0.5) / perPixel, 0.0);
  return max(line.x, line.y) * smoothstep(0.12, 0.02, max(perPixel.x, perPixel.y));
}

void main() {
  vec3 noise = texture(grain, position.xz / 32.0).rgb;
  // Nothing grows on a steep slope, so rock shows through unpainted ground from about 30 degrees.
  float bare = mayBeBare * smoothstep(0.87, 0.77, normal.y + 0.3 * (noise.g - 0.5));
  // Grass and soil vary in hue, but grey paving only in brightness.
  float hue = min(5.0 * (max(colour.r, colour.g) - colour.b) - 0.3, 1.0);
  noise = mix(vec3(0.25 + 0.5 * noise.g), noise, max(hue, 0.0));
  vec3 ground = mix(colour, vec3(0.52, 0.48, 0.43), bare) * (0.7 + 0.6 * noise);
#if defined(TEXTURED) && GROUND_TEXTURES
  float patches = 40.0 * textureLod(grain, position.xz / 128.0, 3.0).g;
  ground *= max(1.0 - dot(weights[0] + weights[1], vec4(1.0)), 0.0);
#define ADD(n, image, mapping) if (n < GROUND_TEXTURES) ground += weights[n / 4][n % 4] * untiled(image, mapping, patches);
  ADD(0, ground0, mapping0) ADD(1, ground1, mapping1) ADD(2, ground2, mapping2) ADD(3, ground3, mapping3)
  ADD(4, ground4, mapping4) ADD(5, ground5, mapping5) ADD(6, ground6, mapping6) ADD(7, ground7, mapping7)
#endif
#if QUALITY > 0
  vec3 broad = texture(grain, position.xz / 256.0).ggb;
  ground *= 0.72 + 0.56 * mix(broad.ggg, broad, max(hue, 0.0));
#endif
  pixel = shade(ground, position, normalize(normal), shadowPlace, 1.0, 0.0);
#if GRID
  pixel.rgb = mix(pixel.rgb, vec3(0.9), 0.1 * gridLine(1.0) + 0.2 * gridLine(10.0));
#endif
}
