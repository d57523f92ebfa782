in vec3 sight;

out vec4 pixel;

void main() {
  vec3 way = normalize(sight);
  vec3 colour = skyColour(way);
  float toSun = max(dot(way, sun), 0.0);
  float glow = toSun * toSun * toSun * toSun;
  colour += sunColour * (0.12 * glow * glow * glow + (1.0 + 12.0 * night) * smoothstep(0.9993, 0.9996, toSun));
#if LAMPS
  // One cell of the sky in a few hundred has a star.
  vec3 cell = floor(way * 260.0);
  float chance = fract(sin(dot(cell, vec3(12.99, 78.23, 37.72))) * 43758.5);
  colour += night * night * max(way.y, 0.0) * 250.0 * max(chance - 0.997, 0.0) * smoothstep(0.5, 0.1, length(fract(way * 260.0) - 0.5));
#endif
  // A flat layer of cloud, which fades into the haze.
  vec2 place = way.xz / (max(way.y, 0.0) + 0.12);
  float cloud = textureLod(grain, place * 0.13, 3.0).g;
#if QUALITY > 0
  cloud += 0.4 * (textureLod(grain, place * 0.37, 3.0).g - 0.5);
#endif
  float cover = smoothstep(0.52, 0.64, cloud) * smoothstep(0.0, 0.2, way.y);
  pixel = vec4(sqrt(mix(colour, mix(horizon, 2.0 * fromAbove.ggg + 0.04 * (1.0 - night), 0.7), 0.85 * cover)), 1.0);
}
