#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "simcore/level/model_library.h"

namespace grouser {

/// How one node of a model differs from its default pose.
struct NodePose {
  Mat4f motion{1};     ///< In the vehicle's frame.
  Vec2f uvShift{0};    ///< Scrolls the node's textures.
  Vec4f highlight{0};  ///< A colour laid over the node, and how strongly.
  bool hidden = false;
};

struct Instance {
  Id id;
  Appearance look;
  std::vector<NodePose> pose;          ///< One for each node, or none for the default pose.
  std::array<double, 2> beltTravel{};  ///< How far the left and right belts have run, in the chassis's frame.
  std::vector<Transform> wheels;       ///< How each of the chassis's wheels has moved, or none at rest.
  std::vector<Transform> copies;       ///< If there are any, the model is drawn at each of these, within its place.
};

/// A tint colours these, or where a model has none, all its materials.
bool isPaint(const Material& material);

/// A line of fixed width on the screen, drawn over everything. Where its ends meet it is a dot.
struct Line {
  Vec3 from{0};
  Vec3 to{0};
  Colour colour;
  float pixels = 2;

  bool operator==(const Line&) const = default;
};
using Lines = std::vector<Line>;

/// Text of a fixed size on the screen, just above a point.
struct Label {
  Vec3 point{0};
  std::string text;
  Colour colour;
};

void addDot(Lines& lines, const Vec3& point, Colour colour, float pixels);
/// About the local X axis of `frame`.
void addCircle(Lines& lines, const Transform& frame, const Vec3& centre, double radius, Colour colour,
               float pixels = 2);
void addBox(Lines& lines, const Transform& frame, const Box& box, Colour colour);
/// An arrowhead that lies level, with its tip at `tip`.
void addChevron(Lines& lines, const Vec3& tip, const Vec3& direction, double size, Colour colour);

/// About where it stands, with room for what its pose moves out of its bounds, such as a gun.
inline double radiusOf(const Instance& instance, const Transform& world) {
  return (instance.pose.empty() ? 0.5 : 0.9) * glm::length(instance.look.model->chassis.bounds.size() * world.scale);
}

/// A few instances that stand near each other, so that an edit copies only them and a ray or a view can pass them over.
struct Chunk {
  Box bounds;  ///< Of all that it has held since it was last empty.
  std::vector<Instance> instances;
};

/// All the instances of one model: what a renderer draws together.
struct Batch {
  std::shared_ptr<const RiggedModel> model;
  std::vector<std::shared_ptr<Chunk>> chunks;
  std::size_t size = 0;
  /// Two batches with one revision hold the same, so a renderer uploads each only once.
  std::uint64_t revision = 0;

  std::vector<const Instance*> instances() const;
};

/// Instances kept by id. Copies share the batches and the chunks that neither has changed.
class Scene {
 public:
  using Batches = std::map<const RiggedModel*, std::shared_ptr<Batch>>;

  /// Replaces the instance with that id. One without a model just removes it.
  void put(Instance instance);
  void remove(Id id);
  const Instance* find(Id id) const;
  const Batches& batches() const { return batches_; }

 private:
  using Square = std::pair<int, int>;
  struct Place {
    const RiggedModel* model;
    Square square;
    std::size_t chunk;
    std::size_t index;
  };

  Batch& writable(const RiggedModel* model);
  static Chunk& writable(std::shared_ptr<Chunk>& chunk);
  std::size_t chunkWithRoom(Batch& batch, const Square& square);

  Batches batches_;
  std::unordered_map<Id, Place> places_;
  std::map<const RiggedModel*, std::multimap<Square, std::size_t>> chunks_;
};

}  // namespace grouser
