/* Runs a baked level for ten seconds. The player drives ahead, and turns right after five.
 *
 *   cc whole_level.c $(pkg-config --cflags --libs grouser) -o whole_level
 *   ./whole_level level.grouser-baked */
#include <grouser/grouser.h>
#include <inttypes.h>

#include "read_file.h"

int main(int count, char** arguments) {
  size_t size = 0;
  void* baked = count == 2 ? read_file(arguments[1], &size) : NULL;
  if (!baked) {
    fputs("Usage: whole_level FILE.grouser-baked\n", stderr);
    return 2;
  }
  grouser_world* world = grouser_open(baked, size, 0);
  free(baked);
  const uint64_t player = world ? grouser_player(world) : 0;
  if (!player) {
    fprintf(stderr, "Cannot play %s: %s.\n", arguments[1], grouser_error());
    grouser_close(world);
    return 1;
  }

  grouser_set_control(world, player, "throttle", 1);
  for (int step = 0; step < 600; ++step) {
    if (step == 300) grouser_set_control(world, player, "steer", 0.5);
    grouser_step(world);

    grouser_event events[64];
    const size_t happened = grouser_events(world, events, 64);
    for (size_t i = 0; i < happened && i < 64; ++i) {
      if (events[i].kind == GROUSER_HIT) printf("entity %" PRIu64 " is hit\n", events[i].subject);
    }
  }

  grouser_readout now;
  if (grouser_actor_readout(grouser_look(world, player), &now) == 0) {
    const double* at = now.motion.position;
    printf("at %.3f %.3f %.3f, %.1f km/h in gear %d\n", at[0], at[1], at[2], now.speed * 3.6, (int)now.gear);
  }
  printf("state hash %016" PRIx64 "\n", grouser_state_hash(world));
  grouser_close(world);
  return 0;
}
