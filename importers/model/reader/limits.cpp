#include "importers/model/reader/limits.h"

#include <cstdio>
#include <cstdlib>
#include <new>
#if __has_include(<sys/resource.h>)
#include <sys/resource.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif
#include <set>
#include <span>
#include <string>
#include <vector>

#include <assimp/scene.h>

#include "simcore/core/limits.h"
#include "simcore/core/text.h"

namespace grouser {

void limitMemory(double megabytes) {
  static const std::string cause = "it needs more than " + formatNumber(megabytes) +
                                   " MB of memory; if it is not damaged, set GROUSER_IMPORT_MEGABYTES higher\n";
  std::set_new_handler([] {
    std::fputs(cause.c_str(), stderr);
    std::_Exit(1);
  });
// No limit is set in a sanitizer build, which reserves terabytes of address space.
#if __has_include(<sys/resource.h>) && !defined(GROUSER_SANITIZED)
  const auto bytes = static_cast<rlim_t>(megabytes * (1 << 20));
  const rlimit data{bytes, bytes};
  setrlimit(RLIMIT_DATA, &data);
  const rlimit noCore{0, 0};
  setrlimit(RLIMIT_CORE, &noCore);
#endif
#ifdef __GLIBC__
  // The process is short-lived, and giving memory back only to ask for it again is slow.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

Result<> checkSceneSize(const aiScene& scene) {
  std::vector<std::size_t> trianglesOf;
  std::set<std::string_view> bones;
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    std::size_t& count = trianglesOf.emplace_back();
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) count += std::max(face.mNumIndices, 2U) - 2;
    for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) bones.insert(bone->mName.C_Str());
  }
  if (bones.size() > limits::bones) return failure(limits::exceededMessage(limits::bones, "bones"));
  std::size_t nodes = 0;
  std::size_t triangles = 0;
  for (std::vector<const aiNode*> open{scene.mRootNode}; !open.empty();) {
    const aiNode& node = *open.back();
    open.pop_back();
    open.insert(open.end(), node.mChildren, node.mChildren + node.mNumChildren);
    nodes += node.mParent && std::string_view(node.mName.C_Str()).find("_$AssimpFbx$_") == std::string_view::npos;
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) triangles += trianglesOf.at(mesh);
  }
  if (nodes > limits::nodes) return failure(limits::exceededMessage(limits::nodes, "nodes"));
  if (triangles > limits::triangles) return failure(limits::exceededMessage(limits::triangles, "triangles"));
  return {};
}

}  // namespace grouser
