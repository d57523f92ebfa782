/* libgrouser: Grouser's simulator, for use in a game.
 *
 * The library reads a baked level, which `grouser export PROJECT -o FILE.grouser-baked` writes. You can use it in two
 * ways, and mix them:
 *
 *   A world    runs the whole level in Grouser's own physics. You set controls, step, and draw what you read.
 *   A vehicle  is one vehicle in your game's physics. You give its body's state and the ground, and apply the
 *              impulses that you get back.
 *
 * Units are metres, kilograms, seconds and radians. The axes are glTF's: right-handed, with +Y up. A vehicle faces +Z,
 * so +X is its left. Gravity acts along -Y. A rotation is a quaternion in the order x, y, z, w. Text is UTF-8.
 *
 * A function that returns `int` returns 0 when it is done. When a function fails, it returns -1, NULL or 0, changes
 * nothing, and grouser_error() gives the reason. No function throws.
 *
 * A function that fills a list returns the length of the whole list, and writes at most `capacity` items. Call it with
 * NULL and 0 to learn the length.
 *
 * Handles share nothing, so different threads can use different handles at the same time. Use each world or vehicle on
 * one thread at a time. A shape never changes, so any number of threads can use it. */
#ifndef GROUSER_GROUSER_H
#define GROUSER_GROUSER_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(GROUSER_BUILDING_DLL)
#define GROUSER_API __declspec(dllexport)
#else
#define GROUSER_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using): this header is C. */

/* ---- Common ---- */

/* Why the last call that failed on this thread did so. The text lasts until the next failure on this thread. */
GROUSER_API const char* grouser_error(void);
/* The library's version, such as "0.1.0". */
GROUSER_API const char* grouser_version(void);

/* Scales, then rotates, then moves. */
typedef struct grouser_transform {
  double position[3];
  double rotation[4];
  double scale[3];
} grouser_transform;

/* Where a rigid body is and how it moves, in the world's axes. */
typedef struct grouser_motion {
  double position[3]; /* Of its origin. A vehicle's origin is on the ground, amid its wheels. */
  double rotation[4];
  double velocity[3]; /* Of its centre of mass. */
  double spin[3];     /* Angular velocity. */
} grouser_motion;

/* ---- A world: the whole level ---- */

typedef struct grouser_world grouser_world;

/* Opens a baked level. The library does not keep `baked`. With the same seed and the same controls, a world gives the
 * same result as `grouser run`, bit for bit. It returns NULL for a file that is damaged or from a newer Grouser. */
GROUSER_API grouser_world* grouser_open(const void* baked, size_t size, uint64_t seed);
/* NULL is allowed. */
GROUSER_API void grouser_close(grouser_world* world);

/* Advances the world by 1/60 s. */
GROUSER_API void grouser_step(grouser_world* world);
/* The simulated time. */
GROUSER_API double grouser_seconds(const grouser_world* world);
/* A hash of every moving body's pose and velocity. It is the `state_hash` of `grouser run --json`, as a number. */
GROUSER_API uint64_t grouser_state_hash(const grouser_world* world);

/* Things in a level are entities, and each has a number. Zero means none. */

/* The entity that the player controls. The controls `next` and `enter` change it. */
GROUSER_API uint64_t grouser_player(const grouser_world* world);
/* The first entity with this name or, if there is none, the first prefab. */
GROUSER_API uint64_t grouser_find(const grouser_world* world, const char* name);
/* An entity's name. The text lasts until the world next changes. */
GROUSER_API const char* grouser_name(const grouser_world* world, uint64_t entity);
/* Lists all that moves: vehicles, characters, loose props, moving targets, missiles and shells. */
GROUSER_API size_t grouser_bodies(const grouser_world* world, uint64_t* entities, size_t capacity);
/* Where an entity is now. It works for one that does not move, too. */
GROUSER_API int grouser_pose(const grouser_world* world, uint64_t entity, double position[3], double rotation_xyzw[4]);
/* The view that follows the player. `field_of_view` is from top to bottom. It fails if the level has no player. */
GROUSER_API int grouser_camera(const grouser_world* world, double eye[3], double target[3], double* field_of_view);

/* Sets a control, which holds until it is set again. The next step reads it. The names and the ranges are those of an
 * input file:
 *
 *   throttle, steer        -1 to 1. Positive is forward, and to the right.
 *   brake, handbrake       0 to 1.
 *   aim_x, aim_y, aim_z    The point in the world that a turret turns to.
 *   fire, jump, run        0 or 1.
 *   shift_up, shift_down   0 or 1. Each acts once when it becomes 1.
 *   heading                The direction that a character takes as forward, in degrees.
 *   keys                   1 if the axes come from keys. The vehicle then eases them, as it does in the editor.
 *
 * Only the player has launch, recover, next, enter, couple, camera, look_x and look_y. If you set a control of another
 * vehicle or character, you take it over from its driver. */
GROUSER_API int grouser_set_control(grouser_world* world, uint64_t entity, const char* control, double value);
/* Gives an entity that you took over back to its driver. */
GROUSER_API int grouser_release(grouser_world* world, uint64_t entity);

/* Adds a copy of an entity with its children, or an instance of a prefab. It returns the new entity. */
GROUSER_API uint64_t grouser_spawn(grouser_world* world, uint64_t original, const double position[3],
                                   const double rotation_xyzw[4]);
/* Removes an entity with its children, or an obstacle. */
GROUSER_API int grouser_remove(grouser_world* world, uint64_t entity);
/* Changes a field as `grouser run --set PATH=VALUE` does, such as "player.car.power" to "90000". */
GROUSER_API int grouser_set_field(grouser_world* world, const char* path, const char* value);
/* Moves a vehicle, a character, a loose prop or an obstacle, and sets its velocity. */
GROUSER_API int grouser_place(grouser_world* world, uint64_t entity, const grouser_motion* motion);
/* Adds a box that stands for something in your game, so that drivers stop for it or go round it. `low` and `high` are
 * its corners in its own frame. Missiles hit it, but it pushes nothing. Move it with grouser_place. */
GROUSER_API uint64_t grouser_add_obstacle(grouser_world* world, const double low[3], const double high[3],
                                          const grouser_motion* motion);

typedef enum grouser_event_kind {
  GROUSER_SPAWNED,   /* `subject` has come into the level. Traffic does so all the time. */
  GROUSER_REMOVED,   /* `subject` has left it. */
  GROUSER_FIRED,     /* `subject` has fired the missile or the shell `other`. */
  GROUSER_HIT,       /* `subject` was hit by a missile or a shell that `other` fired. */
  GROUSER_DESTROYED, /* `other` has destroyed `subject`. A vehicle with health stays as a wreck; all else is removed. */
  GROUSER_EXPLODED,  /* The missile or the shell `subject`, which `other` fired, has exploded. */
  GROUSER_ENTERED,   /* `other` has entered the zone `subject`. */
  GROUSER_LEFT,      /* `other` has left the zone `subject`. */
  GROUSER_BROKEN,    /* `other` has broken `subject`, which is 0 for a junction's sign. */
  GROUSER_COLLIDED,  /* `subject` has run into `other`, which is 0 for the ground. */
  GROUSER_TRACK_STOPPED, /* A hit from `other` has stopped a track of `subject`. */
  GROUSER_TURRET_JAMMED, /* A hit from `other` has jammed the turret of `subject`. */
  GROUSER_ARRIVED,       /* `subject` is at the end of the route `other`. */
  GROUSER_CHECKPOINT,    /* The racer `subject` has passed the zone `other`. */
  GROUSER_LAP,           /* The racer `subject` has done a lap. */
  GROUSER_FINISHED,      /* The racer `subject` has finished. */
  GROUSER_RULE,          /* The rule `subject` has fired. The kinds below have a text: see grouser_event_text. */
  GROUSER_MESSAGE,       /* The rule `subject` shows a message. */
  GROUSER_OBJECTIVE,     /* The rule `subject` has set an objective. */
  GROUSER_COMPLETED,     /* An objective that the rule `subject` set is done. */
  GROUSER_WON,           /* The level is won, by the rule or the race `subject`. */
  GROUSER_LOST           /* The level is lost, by a rule or a race, or because the player `subject` was destroyed. */
} grouser_event_kind;

typedef struct grouser_event {
  uint64_t subject;
  uint64_t other;
  double position[3];
  int32_t kind; /* A grouser_event_kind. Later versions may add kinds, so skip those that you do not know. */
} grouser_event;

/* Lists what happened in the last step, and what you changed just before it. */
GROUSER_API size_t grouser_events(const grouser_world* world, grouser_event* events, size_t capacity);
/* The text of the event at `index` in that list, which may be empty. It lasts until the next step. */
GROUSER_API const char* grouser_event_text(const grouser_world* world, size_t index);
/* The share of its hit points that an entity has left, from 1 down to 0. It is refused if the entity has no health. */
GROUSER_API int grouser_health(const grouser_world* world, uint64_t entity, double* share);

/* ---- An actor: what you need in order to draw one moving thing ---- */

typedef struct grouser_actor grouser_actor;

/* Looks at one of grouser_bodies. The actor lasts until the next grouser_look on this world. Do not free it. */
GROUSER_API const grouser_actor* grouser_look(grouser_world* world, uint64_t entity);

typedef enum grouser_kind {
  GROUSER_TANK,
  GROUSER_CAR,
  GROUSER_PROP,
  GROUSER_MISSILE,
  GROUSER_CHARACTER,
  GROUSER_TRAILER
} grouser_kind;

typedef struct grouser_readout {
  grouser_motion motion;
  double speed;      /* Forward. It is negative in reverse. */
  double rpm;        /* Of the engine. */
  double slip;       /* How fast the tyre or the track that slips most slides along the ground. */
  double scale;      /* At which to draw its model. */
  double tint[3];    /* Its colour, as red, green and blue in sRGB from 0 to 1. */
  uint64_t model;    /* The id of its model's asset in the project, or 0. */
  uint64_t towed_by; /* The entity that tows it, or 0. A towed grouser_vehicle gives its own. */
  int32_t kind;      /* A grouser_kind. */
  int32_t gear;      /* Negative in reverse, and 0 without a gearbox. */
} grouser_readout;

GROUSER_API int grouser_actor_readout(const grouser_actor* actor, grouser_readout* readout);

typedef struct grouser_wheel {
  double lift;      /* How far the suspension holds it above its place in the model. */
  double steer;     /* Positive to the left. */
  double travelled; /* How far its tread has run. */
  double load;      /* The ground's force on it, in newtons. */
  int32_t grounded; /* 1 or 0. */
} grouser_wheel;

/* Lists the road wheels: down the left side from the front, then down the right. */
GROUSER_API size_t grouser_actor_wheels(const grouser_actor* actor, grouser_wheel* wheels, size_t capacity);
/* Lists how far each track has run: the left, then the right. Scroll a belt's texture by this. */
GROUSER_API size_t grouser_actor_tracks(const grouser_actor* actor, double* travelled, size_t capacity);

/* A moving part of the model that `grouser export --vehicle` writes. */
typedef struct grouser_part {
  char name[32];           /* Of its node, such as "wheel_left_1", "bone_left_1", "turret" or "gun". */
  grouser_transform local; /* Give this to that node. It is relative to the vehicle, and the gun's to the turret. */
} grouser_part;

/* Lists the wheels, their bones, the turret and the gun. The order never changes. A model may lack some of the nodes.
 */
GROUSER_API size_t grouser_actor_parts(const grouser_actor* actor, grouser_part* parts, size_t capacity);
/* Lays `count` links, from 8 to 400, round a track: 0 is the left and 1 the right. Each transform is in the vehicle's
 * frame, for a link that lies along Z, is centred on X and Z, and has its outer face down at Y = 0. */
GROUSER_API int grouser_actor_links(const grouser_actor* actor, size_t track, double thickness,
                                    grouser_transform* links, size_t count);
/* Lists the rods that show a trailer's drawbar and its lowered legs. Each transform is in the vehicle's frame, for a
 * cube of 1 m that stands on the origin. */
GROUSER_API size_t grouser_actor_rods(const grouser_actor* actor, grouser_transform* rods, size_t capacity);

/* ---- A vehicle in your game's physics ----
 *
 * Make a rigid body from grouser_vehicle_body and grouser_vehicle_solid, with no damping, and keep it awake. Its wheels
 * need no colliders. Then, just before each step of your physics:
 *
 *   1. Find your colliders that touch the box of grouser_vehicle_reach, and describe each as a grouser_ground.
 *   2. Call grouser_vehicle_step.
 *   3. Apply the impulses to the vehicle's body, and to the bodies that it stands on.
 *
 * Your physics adds gravity, collides the hull and moves the body, as it does for any other. */

typedef struct grouser_vehicle grouser_vehicle;

/* Opens one tank, car or trailer of a baked level. An `entity` of 0 takes the player. */
GROUSER_API grouser_vehicle* grouser_vehicle_open(const void* baked, size_t size, uint64_t entity);
/* NULL is allowed. */
GROUSER_API void grouser_vehicle_close(grouser_vehicle* vehicle);

/* In the vehicle's frame. */
typedef struct grouser_body {
  double mass;
  double centre_of_mass[3];
  double inertia[3]; /* About X, Y and Z, through the centre of mass. */
  double low[3];     /* These two are the corners of the box round its hull and its wheels. */
  double high[3];
  uint64_t solids; /* How many convex solids it collides with. */
} grouser_body;

GROUSER_API int grouser_vehicle_body(const grouser_vehicle* vehicle, grouser_body* body);
/* Lists the points whose convex hull is one solid: the hull, a track, a turret or a gun. `capacity` counts points, and
 * each takes three numbers of `points`. */
GROUSER_API size_t grouser_vehicle_solid(const grouser_vehicle* vehicle, size_t solid, double* points, size_t capacity);
/* How a solid has moved in the vehicle's frame. Only the turret and the gun do. */
GROUSER_API int grouser_vehicle_solid_pose(const grouser_vehicle* vehicle, size_t solid, grouser_transform* pose);
/* Tells the vehicle that a solid touches something heavy, so that its turret does not turn further into that. `point`
 * and `push`, which is the direction in which the obstacle pushes, are in the vehicle's frame. */
GROUSER_API int grouser_vehicle_touch(grouser_vehicle* vehicle, size_t solid, const double point[3],
                                      const double push[3]);

/* As grouser_set_control. A vehicle reads throttle, steer, brake, handbrake, the aim, the two shifts and keys. */
GROUSER_API int grouser_vehicle_set_control(grouser_vehicle* vehicle, const char* control, double value);
/* Changes the tuning, such as "car.power" to "90000" or to "auto". The vehicle keeps moving. Its body and its solids
 * may change, so read them again. */
GROUSER_API int grouser_vehicle_set_field(grouser_vehicle* vehicle, const char* path, const char* value);
/* The tuning as a JSON list, from which you can make an inspector. Each entry has `path`, `help`, `unit`, `min`, `max`
 * and `value`. Its `kind` is bool, integer, number, vector, list, or choice with `choices`. `automatic` is true if the
 * value is worked out from the model. The text lasts until the next call of this function on this vehicle. */
GROUSER_API const char* grouser_vehicle_fields(grouser_vehicle* vehicle);
/* Sets the wheels rolling, for a body that you have just given this forward speed. */
GROUSER_API int grouser_vehicle_set_speed(grouser_vehicle* vehicle, double speed);
/* The vehicle after its last step. The actor lasts until the next call of this function on this vehicle. */
GROUSER_API const grouser_actor* grouser_vehicle_look(grouser_vehicle* vehicle);

typedef struct grouser_surface {
  double grip;               /* The coefficient of friction. */
  double rolling_resistance; /* As a share of the load. */
} grouser_surface;

/* One of the level's ground materials, by its name in any letter case. NULL or "" gives the level's first. */
GROUSER_API int grouser_vehicle_surface(const grouser_vehicle* vehicle, const char* material, grouser_surface* surface);

/* A shape holds the triangles of one of your colliders. Make it once, and place it as often as you like. If your
 * engine offers only rays, make one large flat shape, and lay it on the point that the ray under the vehicle hits. */
typedef struct grouser_shape grouser_shape;

/* `corners` holds x, y and z for three corners of each triangle, wound either way. */
GROUSER_API grouser_shape* grouser_shape_mesh(const float* corners, size_t triangles);
/* The convex hull of `count` points, each as x, y and z. */
GROUSER_API grouser_shape* grouser_shape_convex(const float* points, size_t count);
/* A height field, row by row along X, with its middle at the origin and its points 1 m apart. Each cell is split from
 * its (+X, -Z) corner to its (-X, +Z) corner. A height that is not a number makes a hole. */
GROUSER_API grouser_shape* grouser_shape_heights(const float* heights, size_t columns, size_t rows);
/* NULL is allowed. */
GROUSER_API void grouser_shape_close(grouser_shape* shape);

/* In the world's axes, about a body's centre of mass. */
typedef struct grouser_impulse {
  double linear[3];
  double angular[3];
} grouser_impulse;

/* One of your colliders near the wheels. Start from zeros, and always set `shape`, `transform` and `surface`. With the
 * rest left at zero, it is fixed. */
typedef struct grouser_ground {
  const grouser_shape* shape;
  grouser_transform transform; /* Of the shape, in the world. */
  grouser_surface surface;
  /* 1 if all below it is solid, as with terrain and roads. It then lifts a wheel however deep that has sunk. */
  int32_t is_terrain;

  /* For a body that moves, a number other than 0 that stays the same from step to step. The rest is then read from the
   * first ground with that number, and the impulse is written there. */
  uint64_t body;
  double centre_of_mass[3];
  double velocity[3];
  double spin[3];
  double inverse_mass;       /* 0, like the inertia, for a platform that nothing can push. */
  double inverse_inertia[9]; /* In the world's axes. */
  grouser_impulse impulse;   /* The step writes what the wheels gave that body. */
} grouser_ground;

/* The box, in the world's axes, that the wheels can reach in a step of `seconds`. */
GROUSER_API int grouser_vehicle_reach(const grouser_vehicle* vehicle, const grouser_motion* motion, double seconds,
                                      double low[3], double high[3]);

/* Where a trailer's origin lies, in the tower's frame, when it stands on its hitch straight behind the tower. */
GROUSER_API int grouser_vehicle_trailer_place(const grouser_vehicle* tower, const grouser_vehicle* trailer,
                                              double position[3]);

/* One vehicle's part in a step. */
typedef struct grouser_member {
  grouser_vehicle* vehicle;
  grouser_motion motion; /* Before this step's gravity. */
  grouser_ground* ground;
  size_t ground_count;
  grouser_impulse impulse; /* The step writes what the wheels, the air and the hitches gave the vehicle. */
} grouser_member;

/* Steps one vehicle, or a train in which each member tows the next. `seconds` is from 0.000001 to 0.1, and `gravity` is
 * what your physics will add, such as 9.81. Keep coupled vehicles from colliding with each other. */
GROUSER_API int grouser_vehicle_step(grouser_member* train, size_t count, double seconds, double gravity);

/* NOLINTEND(modernize-use-using) */

#ifdef __cplusplus
}
#endif

#endif
