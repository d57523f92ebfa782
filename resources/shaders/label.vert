// A rectangle of pixels from the screen's top left, showing as many texels of the sheet.
in vec3 vertexPosition;
in vec4 instanceRect;
in vec2 instanceTexel;
in vec3 instanceColour;

uniform vec2 screen;

out vec2 texel;
flat out vec3 colour;

void main() {
  vec2 within = vec2(vertexPosition.x, 0.5 + 0.5 * vertexPosition.y) * instanceRect.zw;
  texel = instanceTexel + within;
  colour = instanceColour;
  gl_Position = vec4(((instanceRect.xy + within) / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
