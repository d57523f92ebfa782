in vec3 sight;

out vec4 pixel;

void main() {
  float height = max(normalize(sight).y, 0.0);
  pixel = vec4(sqrt(mix(horizon, vec3(0.13, 0.30, 0.66), height / (0.22 + 0.78 * height))), 1.0);
}
