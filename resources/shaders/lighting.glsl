// Shared by every lit surface. Positions are relative to the eye's floating origin. Colours are squared on the way in
// and rooted on the way out, which is near enough to sRGB and far cheaper on a software renderer. QUALITY is 0 to 2.
uniform vec3 eye;
uniform vec3 sun;
uniform float fogDistance;
uniform sampler2DShadow shadowMap;

// See Daylight.
uniform vec3 sunColour;
uniform vec3 horizon;
uniform vec3 zenith;
uniform vec3 fromAbove;
uniform vec3 fromBelow;
uniform float night;
// Noise that repeats. At 32 m or 256 m to a copy it also repeats with the steps of the floating origin.
uniform sampler2D grain;

vec3 skyColour(vec3 sight) {
  float height = max(sight.y, 0.0);
  return mix(horizon, zenith, height / (0.22 + 0.78 * height));
}

#if LAMPS
// See LightGrid.
uniform sampler2D lamps;
uniform vec3 lampGrid;  // The X and Z of the grid's corner, and the cells to a metre.

vec3 lampLight(vec3 position, vec3 normal) {
  ivec2 cell = ivec2(floor((position.xz - lampGrid.xy) * lampGrid.z));
  if (any(lessThan(cell, ivec2(0))) || any(greaterThanEqual(cell, ivec2(96)))) return vec3(0.0);
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 8; ++i) {
    int index = int(texelFetch(lamps, ivec2(cell.x * 2 + i / 4, cell.y), 0)[i % 4]) - 1;
    if (index < 0) break;
    ivec2 at = ivec2(index % 64 * 3, 96 + index / 64);
    vec4 placeRange = texelFetch(lamps, at, 0);
    vec4 beamEdge = texelFetch(lamps, at + ivec2(1, 0), 0);
    vec3 toLamp = placeRange.xyz - position;
    float away = max(length(toLamp), 1e-3);
    float fade = max(1.0 - away / placeRange.w, 0.0);
    float beam = smoothstep(beamEdge.w, mix(beamEdge.w, 1.0, 0.7), -dot(toLamp, beamEdge.xyz) / away);
    // Some of a grazing light is scattered back, as by the grain of a road under headlights.
    float facing = clamp(0.85 * dot(normal, toLamp) / away + 0.15, 0.0, 1.0);
    sum += texelFetch(lamps, at + ivec2(2, 0), 0).rgb * (fade * fade * beam * facing);
  }
  return sum / (1.0 + 0.4 * sum);
}
#else
vec3 lampLight(vec3 position, vec3 normal) { return vec3(0.0); }
#endif

vec4 hazy(vec3 light, vec3 toEye) {
  float haze = dot(toEye, toEye) / (fogDistance * fogDistance);
  return vec4(sqrt(mix(light, horizon, haze / (1.0 + haze))), 1.0);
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
  vec3 ambient = mix(fromBelow, fromAbove, 0.5 + 0.5 * normal.y) + lampLight(position, normal);
  float facingSun = max(dot(normal, sun), 0.0);
  vec3 direct = sunColour * facingSun * sunlit(shadowPlace);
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
  vec3 around = mix(mix(vec3(0.6, 0.7, 0.55) * fromBelow, skyColour(mirrored), smoothstep(-0.15, 0.1, mirrored.y)), ambient, roughness);
  light = light * (1.0 - 0.8 * metallic) + (reflectance + grazing) * around * mix(1.0 - roughness, 1.0, metallic) +
          reflectance * direct * min(alpha / (4.0 * spread * spread * incidence * incidence), 30.0);
#endif
  return hazy(light, toEye);
}
