in vec2 place;
flat in vec2 lengthRadius;
flat in vec3 colour;

out vec4 pixel;

void main() {
  float away = length(vec2(place.x - clamp(place.x, 0.0, lengthRadius.x), place.y));
  pixel = vec4(colour, clamp(lengthRadius.y + 0.5 - away, 0.0, 1.0));
}
