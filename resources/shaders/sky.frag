in vec3 sight;

uniform sampler2D grain;

out vec4 pixel;

void main() {
  vec3 way = normalize(sight);
  vec3 colour = skyColour(way);
  float toSun = max(dot(way, sun), 0.0);
  float glow = toSun * toSun * toSun * toSun;
  colour += sunColour() * (0.12 * glow * glow * glow + smoothstep(0.9993, 0.9996, toSun));
  // A flat layer of cloud, which fades into the haze.
  vec2 place = way.xz / (max(way.y, 0.0) + 0.12);
  float cloud = textureLod(grain, place * 0.13, 3.0).g;
#if QUALITY > 0
  cloud += 0.4 * (textureLod(grain, place * 0.37, 3.0).g - 0.5);
#endif
  float cover = smoothstep(0.52, 0.64, cloud) * smoothstep(0.0, 0.2, way.y);
  pixel = vec4(sqrt(mix(colour, mix(horizon(), vec3(0.96), 0.7), 0.85 * cover)), 1.0);
}
