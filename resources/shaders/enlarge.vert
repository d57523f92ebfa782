in vec3 vertexPosition;

uniform float resolution;

out vec2 place;

void main() {
  place = (0.5 + 0.5 * vertexPosition.xy) * resolution;
  gl_Position = vec4(vertexPosition.xy, 0.0, 1.0);
}
