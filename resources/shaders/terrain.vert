in vec3 vertexPosition;
in vec3 vertexNormal;
in vec3 vertexColour;

uniform vec3 tileOrigin;
uniform mat4 toClip;
uniform mat4 toShadow;

out vec3 position;
out vec3 normal;
out vec3 colour;
out vec3 shadowPlace;

void main() {
  position = tileOrigin + vertexPosition;
  normal = vertexNormal;
  colour = vertexColour;
  shadowPlace = (toShadow * vec4(position, 1.0)).xyz;
  gl_Position = toClip * vec4(position, 1.0);
}
