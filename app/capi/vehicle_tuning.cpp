// The C functions that open a vehicle, describe its body, and read and change its tuning.
#include "app/capi/vehicle.h"
#include "simcore/core/text.h"
#include "simcore/level/components.h"
#include "simcore/level/field_path.h"

using namespace grouser;
using namespace grouser::capi;

namespace {

Result<SizedVehicle> sizeEntity(const BakedLevel& baked, const Entity* entity) {
  if (!entity) return failure("the level has no such entity");
  std::optional<SizedVehicle> sized = sizeVehicle(*entity, baked.models.appearance(baked.level, *entity));
  if (!sized) return failure(inQuotes(entity->name) + " is not a tank, a car or a trailer that can be driven");
  return std::move(*sized);
}

std::string kindNameOf(FieldKind kind) {
  switch (kind) {
    case FieldKind::Bool:
      return "bool";
    case FieldKind::Integer:
      return "integer";
    case FieldKind::Number:
      return "number";
    case FieldKind::Choice:
      return "choice";
    case FieldKind::Vector:
      return "vector";
    case FieldKind::List:
      return "list";
    default:
      return "";
  }
}

/// `typed` is a record as the user left it, and `filled` is the same with its automatic values.
void listFields(Json& list, const std::string& prefix, const FieldType& record, const Json& typed, const Json& filled) {
  for (const Field& row : record.table()) {
    const FieldType& type = row.type->kind == FieldKind::Optional ? *row.type->element : *row.type;
    const std::string path = prefix + row.key;
    const Json& own = typed.at(row.key);
    if (type.kind == FieldKind::Struct) listFields(list, path + '.', type, own, filled.at(row.key));
    if (kindNameOf(type.kind).empty()) continue;
    list.push_back({{"path", path},
                    {"kind", kindNameOf(type.kind)},
                    {"help", row.help},
                    {"unit", row.unit},
                    {"min", row.min},
                    {"max", row.max},
                    {"choices", type.choices},
                    {"value", own.is_null() ? filled.at(row.key) : own},
                    {"automatic", own.is_null()}});
  }
}

Result<const Solid*> solidAt(const grouser_vehicle* vehicle, size_t index) {
  if (!vehicle) return nullArgument();
  if (index >= vehicle->solids.size()) return failure("it has no such solid");
  return &vehicle->solids[index];
}

}  // namespace

grouser_vehicle::grouser_vehicle(BakedLevel source, Id entity, SizedVehicle first)
    : baked(std::move(source)),
      id(entity),
      sized(std::move(first)),
      vehicle(sized.spec, {stepSeconds, gravity}),
      solids(solidsOf(sized.spec)) {}

void grouser_vehicle::resize(SizedVehicle fresh) {
  Vehicle tuned(fresh.spec, vehicle.gear().timeStep);
  tuned.carryOver(vehicle.state());
  vehicle = std::move(tuned);
  solids = solidsOf(fresh.spec);
  sized = std::move(fresh);
}

grouser_vehicle* grouser_vehicle_open(const void* baked, size_t size, uint64_t entity) {
  return guarded([&]() -> Result<grouser_vehicle*> {
    if (!baked) return nullArgument();
    Result<BakedLevel> read = readBakedLevel({static_cast<const char*>(baked), size});
    if (!read) return failure(read.error());
    const Id id = entity ? Id{entity} : read->level.settings().player;
    if (!id) return failure("the level has no player");
    return sizeEntity(*read, read->level.entity(id)).map([&](SizedVehicle sized) {
      return new grouser_vehicle(std::move(*read), id, std::move(sized));
    });
  });
}

void grouser_vehicle_close(grouser_vehicle* vehicle) { delete vehicle; }

int grouser_vehicle_body(const grouser_vehicle* vehicle, grouser_body* body) {
  return guarded([&]() -> Result<> {
    if (anyNull(vehicle, body)) return nullArgument();
    const VehicleSpec& spec = vehicle->sized.spec;
    *body = {.mass = spec.mass, .solids = vehicle->solids.size()};
    store(spec.centreOfMass, body->centre_of_mass);
    store(spec.inertia, body->inertia);
    store(spec.bounds.low, body->low);
    store(spec.bounds.high, body->high);
    return {};
  });
}

size_t grouser_vehicle_solid(const grouser_vehicle* vehicle, size_t solid, double* points, size_t capacity) {
  return guarded([&] {
    return solidAt(vehicle, solid).and_then([&](const Solid* found) -> Result<size_t> {
      if (!points && capacity > 0) return nullArgument();
      for (size_t i = 0; i < std::min(capacity, found->points.size()); ++i) store(found->points[i], points + 3 * i);
      return found->points.size();
    });
  });
}

int grouser_vehicle_solid_pose(const grouser_vehicle* vehicle, size_t solid, grouser_transform* pose) {
  return guarded([&]() -> Result<> {
    if (!pose) return nullArgument();
    return solidAt(vehicle, solid).map([&](const Solid* found) {
      const Vehicle& own = vehicle->vehicle;
      *pose = transformOf(found->mount < 0 ? Transform() : poseOf(own.spec().mounts, own.mountAngles(), found->mount));
    });
  });
}

int grouser_vehicle_touch(grouser_vehicle* vehicle, size_t solid, const double point[3], const double push[3]) {
  return guarded([&]() -> Result<> {
    if (anyNull(point, push)) return nullArgument();
    return solidAt(vehicle, solid).map([&](const Solid* found) {
      if (found->mount >= 0)
        vehicle->vehicle.touchMount(found->mount, vectorFrom(point), unitOr(vectorFrom(push), Vec3(0)));
    });
  });
}

int grouser_vehicle_set_field(grouser_vehicle* vehicle, const char* path, const char* value) {
  return guarded([&]() -> Result<> {
    if (anyNull(vehicle, path, value)) return nullArgument();
    EditBuilder edit(vehicle->baked.level, "Tune");
    // The vehicle is made the player, so that a message names the field by a path that a user can read.
    edit.editSettings([&](LevelSettings& settings) { settings.player = vehicle->id; });
    vehicle->baked.level.apply(edit.finish());
    return assignField(edit, "player." + std::string(path) + '=' + value)
        .and_then([&] { return sizeEntity(vehicle->baked, valueAs<Entity>(edit.value(vehicle->id))); })
        .map([&](SizedVehicle sized) {
          vehicle->resize(std::move(sized));
          vehicle->baked.level.apply(edit.finish());
        });
  });
}

const char* grouser_vehicle_fields(grouser_vehicle* vehicle) {
  return guarded([&]() -> Result<const char*> {
    if (!vehicle) return nullArgument();
    const Entity& typed = *vehicle->baked.level.entity(vehicle->id);
    Json list = Json::array();
    for (const std::string key : {"tank", "trailer", "car"}) {
      const FieldType& type = *findComponentType(key)->type;
      if (!typed.find(type)) continue;
      listFields(list, key + '.', type, toJson(typed.find(type), type), toJson(vehicle->sized.entity.find(type), type));
      break;
    }
    return (vehicle->fields = compactJson(list)).c_str();
  });
}

int grouser_vehicle_surface(const grouser_vehicle* vehicle, const char* material, grouser_surface* surface) {
  return guarded([&]() -> Result<> {
    if (anyNull(vehicle, surface)) return nullArgument();
    const LevelSettings& settings = vehicle->baked.level.settings();
    const std::string name = lowered(material ? material : "");
    const auto found = std::ranges::find_if(settings.groundMaterials, [&](const GroundMaterial& candidate) {
      return name.empty() || lowered(candidate.name) == name;
    });
    const bool isListed = found != settings.groundMaterials.end();
    if (!isListed && !name.empty()) return failure("the level has no ground material named " + inQuotes(material));
    const GroundMaterial& chosen = isListed ? *found : settings.groundMaterial({});
    *surface = {chosen.grip, chosen.rollingResistance};
    return {};
  });
}
