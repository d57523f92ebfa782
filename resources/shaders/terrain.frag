in vec3 position;
in vec3 normal;
in vec3 colour;
in vec3 shadowPlace;

// It repeats every 32 m, which divides the steps of the floating origin.
uniform sampler2D grain;

out vec4 pixel;

void main() {
  pixel = shade(colour * (0.7 + 0.6 * texture(grain, position.xz / 32.0).rgb), position, normal, shadowPlace);
}
