in vec3 vertexPosition;

uniform mat4 toSight;

out vec3 sight;

void main() {
  sight = mat3(toSight) * vec3(vertexPosition.xy, -1.0);
  gl_Position = vec4(vertexPosition.xy, 1.0, 1.0);
}
