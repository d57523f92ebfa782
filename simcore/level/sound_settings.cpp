#include "simcore/level/sound_settings.h"

namespace grouser {

const FieldTable& SoundFiles::fields() {
  using S = SoundFiles;
  static const FieldTable table{
      field("engine", &S::engine, "A loop, whose pitch follows the revs.").namesFile(),
      field("engine_rpm", &S::engineRpm, "The revs at which that loop was recorded.").in("rpm").range(100, 30000),
      field("tracks", &S::tracks, "A loop of tracks that run at 5 m/s.").namesFile(),
      field("tyres", &S::tyres, "A loop of tyres that squeal.").namesFile(),
      field("fire", &S::fire, "A loop of a burning wreck.").namesFile(),
      field("impact", &S::impact, "A collision.").namesFile(),
      field("breaking", &S::breaking, "Something that gives way.").namesFile(),
      field("gun", &S::gun, "A gun's shot.").namesFile(),
      field("launch", &S::launch, "A missile's launch.").namesFile(),
      field("blast", &S::blast, "An explosion.").namesFile(),
  };
  return table;
}

}  // namespace grouser
