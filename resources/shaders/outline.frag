// Colours the pixels just outside what the mask holds.
in vec2 place;

uniform sampler2D outlineMask;
uniform vec2 screen;
uniform float pixelScale;

out vec4 pixel;

void main() {
  if (texture(outlineMask, place).a > 0.5) discard;
  vec2 reach = 1.6 * pixelScale / screen;
  vec4 sum = texture(outlineMask, place + reach) + texture(outlineMask, place - reach) +
             texture(outlineMask, place + vec2(reach.x, -reach.y)) + texture(outlineMask, place + vec2(-reach.x, reach.y));
  if (sum.a < 0.01) discard;
  pixel = vec4(sum.rgb / sum.a, min(sum.a, 1.0));
}
