in vec3 position;
in vec3 normal;
in vec3 colour;
in vec3 shadowPlace;

// It repeats every 32 m, which divides the steps of the floating origin.
uniform sampler2D grain;

out vec4 pixel;

void main() {
  vec3 noise = texture(grain, position.xz / 32.0).rgb;
  // Nothing grows on a steep slope, so rock shows through from about 30 degrees.
  float bare = smoothstep(0.87, 0.77, normal.y + 0.3 * (noise.g - 0.5));
  vec3 ground = mix(colour, vec3(0.52, 0.48, 0.43), bare) * (0.7 + 0.6 * noise);
#if QUALITY > 0
  ground *= 0.72 + 0.56 * texture(grain, position.xz / 256.0).ggb;
#endif
  pixel = shade(ground, position, normalize(normal), shadowPlace, 1.0, 0.0);
}
