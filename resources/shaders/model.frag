in vec2 uv;
#ifdef VERTEX_COLOURS
in vec4 vertexLight;
#endif
uniform sampler2D baseTexture;
uniform vec4 tiling;
// Beside each map: where its U and V axes go, then its offset and which UV set it takes.
uniform sampler2D normalMap;
uniform vec4 normalMapAxes;
uniform vec3 normalMapOffsetSet;
uniform sampler2D surfaceMap;
uniform vec4 surfaceMapAxes;
uniform vec3 surfaceMapOffsetSet;
uniform sampler2D emissionMap;
uniform vec4 emissionMapAxes;
uniform vec3 emissionMapOffsetSet;
uniform vec3 emission;
uniform float alphaFactor;
uniform float alphaCutoff;
uniform vec3 finish;  // Roughness, how metallic, and opacity.

#ifndef SHADOW
in vec2 secondUv;
in vec3 position;
in vec3 normal;
in vec3 shadowPlace;
flat in vec3 colour;
flat in vec4 highlight;
out vec4 pixel;

vec2 mapped(vec2 firstUv, vec4 axes, vec3 offsetSet) {
  return mat2(axes) * (offsetSet.z > 0.5 ? secondUv : firstUv) + offsetSet.xy;
}

// Adds the material's own light to a shaded colour. It fades into the haze as shade() fades the rest.
vec3 withEmission(vec3 shaded, vec2 firstUv) {
  vec3 light = emission;
#ifdef AT_NIGHT
  light *= night;
#endif
#ifdef EMISSION_MAP
  vec3 texel = texture(emissionMap, mapped(firstUv, emissionMapAxes, emissionMapOffsetSet)).rgb;
  light *= texel * texel;
#endif
  vec3 toEye = (eye - position) / fogDistance;
  return sqrt(shaded * shaded + light / (1.0 + dot(toEye, toEye)));
}

// The tangents come from how the place and the UVs change across the screen, so a mesh needs none of its own.
vec3 bumped(vec3 facing, vec2 at) {
  vec3 across = cross(dFdy(position), facing);
  vec3 along = cross(facing, dFdx(position));
  vec3 tangent = across * dFdx(at).x + along * dFdy(at).x;
  vec3 down = across * dFdx(at).y + along * dFdy(at).y;
  vec3 bump = texture(normalMap, at).rgb * 2.0 - 1.0;
  float size = inversesqrt(max(max(dot(tangent, tangent), dot(down, down)), 1e-30));
  return normalize((tangent * bump.x - down * bump.y) * size + facing * max(bump.z, 0.05));
}

#ifdef WATER
uniform float seconds;

// The slope of ripples of one size that drift at a velocity.
vec2 ripples(vec2 place, float metres, vec2 drift) {
  vec2 at = (place - drift * seconds) / metres;
  const vec2 apart = vec2(0.006, 0.0);
  return vec2(textureLod(grain, at + apart.xy, 1.5).g, textureLod(grain, at + apart.yx, 1.5).g) - textureLod(grain, at, 1.5).g;
}

// Its own colour, with the sky mirrored by Schlick's approximation, and the glint of the sun. `murk` hides the bed.
vec4 water(float murk) {
  vec3 toEye = eye - position;
  vec3 view = normalize(toEye);
  // Ripples that are finer than a pixel would only sparkle, so they calm with the distance.
  float near = 1.0 / (1.0 + length(toEye) / 160.0);
  vec2 slope = ripples(position.xz, 64.0, uv + vec2(0.3, 0.2)) * 1.6 * near + ripples(position.zx, 256.0, uv.yx - vec2(0.35, 0.5)) * sqrt(near);
  vec3 facing = normalize(vec3(slope.x, 1.0, slope.y));
  vec3 mirrored = reflect(-view, facing);
  float fresnel = 0.04 + 0.8 * pow(1.0 - abs(dot(facing, view)), 5.0);
  vec3 direct = sunColour * sunlit(shadowPlace);
  vec3 lamps = lampLight(position, facing);
  vec3 body = colour * colour * (fromAbove + lamps + direct * max(dot(facing, sun), 0.0)) * (1.0 + 3.0 * (slope.x + slope.y));
  vec3 light = mix(body, skyColour(mirrored), fresnel) + direct * 3.0 * pow(max(dot(mirrored, sun), 0.0), 180.0) +
               lamps * max(slope.x * 3.0, 0.03);
  return vec4(hazy(light, toEye).rgb, mix(murk, 1.0, fresnel * min(4.0 * murk, 1.0)));
}
#endif
#endif

void main() {
#if defined(WATER) && defined(BLEND)
#ifdef VERTEX_COLOURS
  pixel = water(vertexLight.a);
#else
  pixel = water(1.0);
#endif
  return;
#endif
  vec2 at = uv * tiling.xy + tiling.zw;
#ifdef TEXTURED
  vec4 painted = texture(baseTexture, at);
#else
  vec4 painted = vec4(1.0);
#endif
#ifdef VERTEX_COLOURS
  painted *= vec4(sqrt(max(vertexLight.rgb, 0.0)), vertexLight.a);
#endif
  // A see-through material is drawn twice: its solid texels with the scene, and the rest blended over that.
#if defined(SEE_THROUGH) && defined(BLEND)
  if (painted.a * alphaFactor >= alphaCutoff) discard;
#elif defined(CUT_OUT) || (defined(SEE_THROUGH) && !defined(MASK))
  if (painted.a * alphaFactor < alphaCutoff) discard;
#endif
#ifdef MASK
  pixel = vec4(colour, 1.0);
#elif !defined(SHADOW)
  // Both faces are drawn by default, because models from elsewhere are often wound inside out.
  vec3 facing = normalize(normal);
  if (!gl_FrontFacing && dot(facing, eye - position) < 0.0) facing = -facing;
  vec2 surface = finish.xy;
#ifdef GRAINY
  painted.rgb *= 0.7 + 0.6 * texture(grain, (position.xz + position.y * (1.0 - abs(facing.y)) * vec2(1.0, -1.0)) / 32.0).rgb;
#endif
#ifdef NORMAL_MAP
  facing = bumped(facing, mapped(at, normalMapAxes, normalMapOffsetSet));
#endif
#ifdef SURFACE_MAP
  surface *= texture(surfaceMap, mapped(at, surfaceMapAxes, surfaceMapOffsetSet)).gb;
#endif
  pixel = shade(mix(painted.rgb * colour, highlight.rgb, highlight.a), position, facing, shadowPlace, surface.x, surface.y);
#ifdef EMITS
  pixel.rgb = withEmission(pixel.rgb, at);
#endif
#if defined(BLEND) && defined(SEE_THROUGH)
  pixel.a = painted.a * alphaFactor;
#elif defined(BLEND) && defined(DECAL_1)
  pixel.a = finish.z;
#elif defined(BLEND)
  float square = max(dot(normalize(normal), normalize(eye - position)), 0.0);
  if (square == 0.0) discard;
  pixel.rgb = mix(pixel.rgb, colour, 0.6 - 0.55 * night);
  pixel.a = finish.z * square * square;
#endif
#ifdef GLOWS
  pixel.rgb = colour;
#endif
#endif
}
