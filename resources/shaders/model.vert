in vec3 vertexPosition;
in vec3 vertexNormal;
in vec3 vertexUvSlot;
#ifdef SKINNED
in vec4 vertexJoints;
in vec4 vertexWeights;
#endif
in vec4 vertexSecondUvColour;  // U, V, a packed colour and its alpha.
in vec4 instanceRow0;
in vec4 instanceRow1;
in vec4 instanceRow2;
in vec4 instanceTintPalette;

// Four texels a slot: three rows of a matrix, then the texture's shift, a packed highlight colour and its strength.
// A negative strength hides the part.
uniform sampler2D palette;
uniform mat4 toClip;
uniform mat4 toShadow;
uniform float shadowTexel;
uniform vec3 baseColour;
uniform float tinted;

out vec2 uv;
#ifdef VERTEX_COLOURS
out vec4 vertexLight;  // Squared, since glTF blends colours across a triangle as light.
#endif
#ifndef SHADOW
out vec2 secondUv;
out vec3 position;
out vec3 normal;
out vec3 shadowPlace;
flat out vec3 colour;
flat out vec4 highlight;
#endif

vec4 texel(float slot, int row) {
  int index = int(instanceTintPalette.w + slot) * 4 + row;
  return texelFetch(palette, ivec2(index & 1023, index >> 10), 0);
}

mat3x4 slotMatrix(float slot) { return mat3x4(texel(slot, 0), texel(slot, 1), texel(slot, 2)); }

vec3 unpackColour(float bits) {
  int code = int(bits);
  return vec3(code >> 16, (code >> 8) & 255, code & 255) / 255.0;
}

void main() {
#ifdef SKINNED
  mat3x4 pose = slotMatrix(vertexJoints.x) * vertexWeights.x + slotMatrix(vertexJoints.y) * vertexWeights.y +
                slotMatrix(vertexJoints.z) * vertexWeights.z + slotMatrix(vertexJoints.w) * vertexWeights.w;
#else
  mat3x4 pose = slotMatrix(vertexUvSlot.z);
#endif
  vec4 style = texel(vertexUvSlot.z, 3);
  mat3x4 placement = mat3x4(instanceRow0, instanceRow1, instanceRow2);
  vec3 placed = style.w < 0.0 ? vec3(0.0) : vec4(vec4(vertexPosition, 1.0) * pose, 1.0) * placement;
  uv = vertexUvSlot.xy + style.xy;
#ifdef VERTEX_COLOURS
  vec3 shown = unpackColour(vertexSecondUvColour.z);
  vertexLight = vec4(shown * shown, vertexSecondUvColour.w);
#endif
#ifdef SHADOW
  gl_Position = vec4((toShadow * vec4(placed, 1.0)).xyz * 2.0 - 1.0, 1.0);
#else
  // The cofactors keep a normal true under an uneven scale.
  mat3 rows = mat3(placement);
  normal = normalize(vertexNormal * mat3(pose) *
                     mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1])));
  position = placed;
  secondUv = vertexSecondUvColour.xy;
  shadowPlace = (toShadow * vec4(placed + normal * (1.5 * shadowTexel), 1.0)).xyz;
  colour = baseColour * mix(vec3(1.0), instanceTintPalette.rgb, tinted);
#ifdef MASK
  colour = instanceTintPalette.rgb;
#endif
  highlight = vec4(unpackColour(style.z), style.w);
  gl_Position = toClip * vec4(placed, 1.0);
#endif
}
