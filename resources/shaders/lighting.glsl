// Shared by every lit surface. Positions are relative to the eye's floating origin. Colours are squared on the way in
// and rooted on the way out, which is near enough to sRGB and far cheaper on a software renderer. QUALITY is 0 to 2.
uniform vec3 eye;
uniform vec3 sun;
uniform float fogDistance;
uniform sampler2DShadow shadowMap;

// A low sun shines through more air.
float dusk() { return clamp(1.0 - 2.6 * sun.y, 0.0, 1.0); }
vec3 sunColour() { return mix(vec3(1.0, 0.92, 0.78), vec3(1.25, 0.66, 0.32), dusk()); }
vec3 horizon() { return mix(vec3(0.60, 0.71, 0.82), vec3(0.80, 0.58, 0.46), dusk()); }

vec3 skyColour(vec3 sight) {
  float height = max(sight.y, 0.0);
  return mix(horizon(), vec3(0.13, 0.30, 0.66), height / (0.22 + 0.78 * height));
}

float sunlit(vec3 shadowPlace) {
  vec2 fromMiddle = abs(shadowPlace.xy - 0.5);
  float inside = clamp((0.5 - max(fromMiddle.x, fromMiddle.y)) * 16.0, 0.0, 1.0);
  vec3 place = vec3(shadowPlace.xy, min(shadowPlace.z, 1.0));
#if QUALITY == 0
  float lit = texture(shadowMap, place);
#else
  // Each tap is itself a blend of four texels.
  vec2 texel = 1.0 / vec2(textureSize(shadowMap, 0));
  float lit = 0.0;
  for (int x = 0; x <= QUALITY; ++x) {
    for (int y = 0; y <= QUALITY; ++y) lit += texture(shadowMap, place + vec3((vec2(x, y) - 0.5 * QUALITY) * texel, 0.0));
  }
  lit /= (QUALITY + 1) * (QUALITY + 1);
#endif
  return mix(1.0, lit, inside);
}

vec4 shade(vec3 albedo, vec3 position, vec3 normal, vec3 shadowPlace, float roughness, float metallic) {
  vec3 ambient = mix(vec3(0.27, 0.26, 0.22), vec3(0.40, 0.46, 0.56), 0.5 + 0.5 * normal.y);
  float facingSun = max(dot(normal, sun), 0.0);
  vec3 direct = sunColour() * facingSun * sunlit(shadowPlace);
  vec3 toEye = eye - position;
  albedo *= albedo;
  vec3 light = albedo * (ambient + direct);
#if QUALITY > 0
  // The GGX distribution with Kelemen's visibility, and the sky for what a smooth surface mirrors.
  vec3 view = normalize(toEye);
  vec3 halfway = normalize(view + sun);
  float alpha = pow(max(roughness, 0.08), 4.0);
  float slope = max(dot(normal, halfway), 0.0);
  float spread = slope * slope * (alpha - 1.0) + 1.0;
  float incidence = max(dot(view, halfway), 0.3);
  vec3 reflectance = mix(vec3(0.04), albedo, metallic);
  float grazing = pow(1.0 - abs(dot(normal, view)), 5.0) * (1.0 - roughness) * (1.0 - roughness);
  vec3 mirrored = reflect(-view, normal);
  vec3 around = mix(mix(vec3(0.16, 0.18, 0.12), skyColour(mirrored), smoothstep(-0.15, 0.1, mirrored.y)), ambient, roughness);
  light = light * (1.0 - 0.8 * metallic) + (reflectance + grazing) * around * mix(1.0 - roughness, 1.0, metallic) +
          reflectance * direct * min(alpha / (4.0 * spread * spread * incidence * incidence), 30.0);
#endif
  float haze = dot(toEye, toEye) / (fogDistance * fogDistance);
  return vec4(sqrt(mix(light, horizon(), haze / (1.0 + haze))), 1.0);
}
