// A quad around each line, a fixed number of pixels wide. x is 0 or 1 along it, and y is -1 or 1 across.
in vec3 vertexPosition;
in vec4 instanceFromWidth;
in vec3 instanceTo;
in vec3 instanceColour;

uniform mat4 toClip;
uniform vec2 screen;
uniform float pixelScale;

out vec2 place;
flat out vec2 lengthRadius;
flat out vec3 colour;

// Moves an end that lies behind the near plane onto it.
vec4 inFront(vec4 end, vec4 other) {
  float depth = end.z + end.w;
  return depth < 0.0 ? mix(end, other, depth / (depth - other.z - other.w)) : end;
}

void main() {
  vec4 a = toClip * vec4(instanceFromWidth.xyz, 1.0);
  vec4 b = toClip * vec4(instanceTo, 1.0);
  vec4 nearA = inFront(a, b);
  vec4 nearB = inFront(b, a);
  vec2 from = nearA.xy / nearA.w * screen / 2.0;
  vec2 run = nearB.xy / nearB.w * screen / 2.0 - from;
  lengthRadius = vec2(length(run), instanceFromWidth.w * pixelScale / 2.0);
  vec2 along = lengthRadius.x > 0.001 ? run / lengthRadius.x : vec2(1.0, 0.0);
  float margin = lengthRadius.y + 1.0;
  place = vec2(mix(-margin, lengthRadius.x + margin, vertexPosition.x), margin * vertexPosition.y);
  colour = instanceColour;
  vec2 corner = from + along * place.x + vec2(-along.y, along.x) * place.y;
  bool behind = a.z + a.w < 0.0 && b.z + b.w < 0.0;
  gl_Position = behind ? vec4(2.0, 2.0, 2.0, 1.0) : vec4(corner * 2.0 / screen, 0.0, 1.0);
}
