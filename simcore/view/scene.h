// A drawable scene: model instances, batched by model and chunked by position, and overlay lines and labels.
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

/// How a vehicle is hitched during play.
struct Towing {
  bool isTowed = false;
  Vec3 point{0};  ///< The far end of its drawbar, in metres from its origin.
};

struct Instance {
  Id id;
  Appearance look;
  std::vector<NodePose> pose;          ///< One for each node, or none for the default pose.
  std::array<double, 2> beltTravel{};  ///< How far the left and right belts have run, in the chassis's frame.
  std::vector<Transform> wheels;       ///< How each of the chassis's wheels has moved, or none at rest.
  std::vector<Transform> copies;       ///< If not empty, the model is drawn at each of these, relative to `look.world`.
  std::optional<Towing> towing;
  Id row;  ///< For a piece of a row, that row's entity.
};

/// Whether a material is named "Paint". A tint colours only such materials, or every material if the model has none.
bool isPaint(const Material& material);

/// A line of fixed width on the screen, drawn over everything. A line of zero length is a dot.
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
/// Adds a circle whose axis is the local X axis of `frame`.
void addCircle(Lines& lines, const Transform& frame, const Vec3& centre, double radius, Colour colour,
               float pixels = 2);
void addBox(Lines& lines, const Transform& frame, const Box& box, Colour colour);
/// An arrowhead that lies level, with its tip at `tip`.
void addChevron(Lines& lines, const Vec3& tip, const Vec3& direction, double size, Colour colour);

/// The radius of an instance's bounding sphere. A posed instance gets a margin for parts that move out, such as a gun.
inline double radiusOf(const Instance& instance, const Transform& world) {
  return (instance.pose.empty() ? 0.5 : 0.9) * glm::length(instance.look.model->chassis.bounds.size() * world.scale);
}

/// A few instances that are near each other. An edit copies only their chunk, and picking and culling can skip it
/// whole.
struct Chunk {
  Box bounds;  ///< Covers every instance held since the chunk was last empty.
  std::vector<Instance> instances;
};

/// All the instances of one model: what a renderer draws together.
struct Batch {
  std::shared_ptr<const RiggedModel> model;
  std::vector<std::shared_ptr<Chunk>> chunks;
  std::size_t size = 0;
  /// Batches with equal revisions have equal contents, so a renderer uploads each revision only once.
  std::uint64_t revision = 0;

  std::vector<const Instance*> instances() const;
};

/// Instances by id. Copies of a scene share their batches and chunks, copy-on-write.
class Scene {
 public:
  using Batches = std::map<const RiggedModel*, std::shared_ptr<Batch>>;

  /// Adds an instance, or replaces the one with its id. Putting an instance that has no model removes that id.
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
