// Fills the picture with a scene that was drawn at a lower resolution, into the corner of a texture.
in vec2 place;

uniform sampler2D smallScene;
uniform float resolution;
uniform vec2 screen;

out vec4 pixel;

void main() { pixel = vec4(textureLod(smallScene, min(place, resolution - 1.5 / screen), 0.0).rgb, 1.0); }
