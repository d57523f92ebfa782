in vec3 vertexPosition;
in vec3 vertexNormal;
in vec3 vertexColour;
in float vertexTexture;  // Which of the ground's textures it shows, or -1, or -2 if rock may show through it.

uniform vec3 tileOrigin;
uniform mat4 toClip;
uniform mat4 toShadow;

out vec3 position;
out vec3 normal;
out vec3 colour;
out float mayBeBare;
out vec3 shadowPlace;
#if defined(TEXTURED) && GROUND_TEXTURES
out vec4 weights[2];
#endif

void main() {
  position = tileOrigin + vertexPosition;
  normal = vertexNormal;
  colour = vertexColour;
  mayBeBare = float(vertexTexture < -1.5);
#if defined(TEXTURED) && GROUND_TEXTURES
  for (int i = 0; i < 2; ++i) weights[i] = vec4(equal(ivec4(0, 1, 2, 3) + 4 * i, ivec4(vertexTexture)));
#endif
  shadowPlace = (toShadow * vec4(position, 1.0)).xyz;
  gl_Position = toClip * vec4(position, 1.0);
}
