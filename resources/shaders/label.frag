in vec2 texel;
flat in vec3 colour;
uniform sampler2D sheet;

out vec4 pixel;

void main() {
  float ink = texelFetch(sheet, ivec2(texel), 0).g;
  pixel = mix(vec4(0.06, 0.08, 0.1, 0.72), vec4(colour, 1.0), ink);
}
