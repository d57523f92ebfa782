/* Drives a baked level's player for ten seconds in a physics engine of our own, which is the function `integrate`. It
 * drives ahead on a flat floor, and turns right after five seconds.
 *
 *   cc own_physics.c $(pkg-config --cflags --libs grouser) -lm -o own_physics
 *   ./own_physics car.grouser-baked */
#include <grouser/grouser.h>
#include <math.h>

#include "read_file.h"

static const double gravity = 9.81;
static const double seconds = 1.0 / 60;

static void cross(const double a[3], const double b[3], double out[3]) {
  for (int i = 0; i < 3; ++i) out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

/* Turns `v` by the quaternion `q`, or back again if `sign` is -1. */
static void rotate(const double q[4], double sign, const double v[3], double out[3]) {
  double once[3], twice[3];
  cross(q, v, once);
  cross(q, once, twice);
  for (int i = 0; i < 3; ++i) out[i] = v[i] + 2 * (sign * q[3] * once[i] + twice[i]);
}

/* One step of a rigid body by semi-implicit Euler: the velocities first, and then the pose. */
static void integrate(const grouser_body* body, const grouser_impulse* impulse, grouser_motion* motion) {
  double* q = motion->rotation;
  double local[3], change[3], arm[3], turn[3];
  rotate(q, -1, impulse->angular, local);
  for (int i = 0; i < 3; ++i) local[i] /= body->inertia[i];
  rotate(q, 1, local, change);
  rotate(q, 1, body->centre_of_mass, arm);
  motion->velocity[1] -= gravity * seconds;
  for (int i = 0; i < 3; ++i) {
    motion->velocity[i] += impulse->linear[i] / body->mass;
    motion->spin[i] += change[i];
    motion->position[i] += arm[i] + motion->velocity[i] * seconds;
  }

  const double* spin = motion->spin;
  const double along = spin[0] * q[0] + spin[1] * q[1] + spin[2] * q[2];
  cross(spin, q, turn);
  for (int i = 0; i < 3; ++i) q[i] += (spin[i] * q[3] + turn[i]) * seconds / 2;
  q[3] -= along * seconds / 2;
  const double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  for (int i = 0; i < 4; ++i) q[i] /= length;
  /* The body has turned about its centre of mass, and `position` is its origin. */
  rotate(q, 1, body->centre_of_mass, arm);
  for (int i = 0; i < 3; ++i) motion->position[i] -= arm[i];
}

int main(int count, char** arguments) {
  size_t size = 0;
  void* baked = count == 2 ? read_file(arguments[1], &size) : NULL;
  if (!baked) {
    fputs("Usage: own_physics FILE.grouser-baked\n", stderr);
    return 2;
  }
  grouser_vehicle* vehicle = grouser_vehicle_open(baked, size, 0);
  free(baked);
  if (!vehicle) {
    fprintf(stderr, "Cannot drive %s: %s.\n", arguments[1], grouser_error());
    return 1;
  }
  grouser_body body;
  grouser_vehicle_body(vehicle, &body);

  /* The floor is one square, 1 km wide. */
  const float heights[4] = {0, 0, 0, 0};
  grouser_shape* square = grouser_shape_heights(heights, 2, 2);
  grouser_ground ground = {.shape = square, .transform = {{0, 0, 0}, {0, 0, 0, 1}, {1000, 1, 1000}}, .is_terrain = 1};
  grouser_vehicle_surface(vehicle, NULL, &ground.surface);

  grouser_member member = {
      .vehicle = vehicle, .motion = {.rotation = {0, 0, 0, 1}}, .ground = &ground, .ground_count = 1};
  grouser_vehicle_set_control(vehicle, "throttle", 1);
  int status = 0;
  for (int step = 0; step < 600 && status == 0; ++step) {
    if (step == 300) grouser_vehicle_set_control(vehicle, "steer", 0.5);
    status = grouser_vehicle_step(&member, 1, seconds, gravity);
    integrate(&body, &member.impulse, &member.motion);
  }

  const double* at = member.motion.position;
  if (status == 0) printf("at %.3f %.3f %.3f\n", at[0], at[1], at[2]);
  if (status != 0) fprintf(stderr, "Cannot step: %s.\n", grouser_error());
  grouser_shape_close(square);
  grouser_vehicle_close(vehicle);
  return status == 0 ? 0 : 1;
}
