// Shared by every lit surface. Positions are relative to the eye's floating origin. Colours are squared on the way in
// and rooted on the way out, which is near enough to sRGB and far cheaper on a software renderer.
uniform vec3 eye;
uniform vec3 sun;
uniform float fogDistance;
uniform sampler2DShadow shadowMap;

const vec3 horizon = vec3(0.60, 0.71, 0.82);

float sunlit(vec3 shadowPlace) {
  vec2 fromMiddle = abs(shadowPlace.xy - 0.5);
  float inside = clamp((0.5 - max(fromMiddle.x, fromMiddle.y)) * 16.0, 0.0, 1.0);
  return mix(1.0, texture(shadowMap, vec3(shadowPlace.xy, min(shadowPlace.z, 1.0))), inside);
}

vec4 shade(vec3 albedo, vec3 position, vec3 normal, vec3 shadowPlace) {
  vec3 ambient = mix(vec3(0.27, 0.26, 0.22), vec3(0.40, 0.46, 0.56), 0.5 + 0.5 * normal.y);
  vec3 direct = vec3(1.0, 0.92, 0.78) * max(dot(normal, sun), 0.0) * sunlit(shadowPlace);
  vec3 toEye = eye - position;
  float haze = dot(toEye, toEye) / (fogDistance * fogDistance);
  return vec4(sqrt(mix(albedo * albedo * (ambient + direct), horizon, haze / (1.0 + haze))), 1.0);
}
