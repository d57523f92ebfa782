// The C library from C# under Mono, and as a Windows DLL under Wine. `./dev csharp` and `./dev windows` run these.
#include "tests/support/baked_drive.h"

namespace grouser {
namespace {

TEST(GamesCSharp, TheExampleRunsTheLevelBitForBit) {
  const Scratch scratch;
  const Driven ours = bakeAndDrive(scratch, "sample:showcase");
  const Outcome ran = shell(scratch / "", "mcs -warnaserror -out:example.exe '" + examplesFolder +
                                              "/WholeLevel.cs' && LD_LIBRARY_PATH='" BUILD_FOLDER
                                              "/lib' mono example.exe level.grouser-baked");
  EXPECT_THAT(ran.out, HasSubstr(ours.stateHash)) << ran.err;
  EXPECT_THAT(ran.out, testing::ContainsRegex("\n[1-9][0-9]* wheels are on the ground"));
  EXPECT_LT(glm::distance(placeIn(ran), ours.place), 0.002);
}

/// Builds a C program against the DLL, and runs it on the baked level.
Outcome underWine(const Scratch& scratch, const std::string& source) {
  return shell(scratch / "",
               "cp '" BUILD_FOLDER "'/lib/grouser/{windows/*,godot/bin/*.dll} . && x86_64-w64-mingw32-gcc-posix '" +
                   source + "' -I'" SOURCE_FOLDER "/app/capi/include' -I'" + examplesFolder +
                   "' -L. -lgrouser -o example.exe && "
                   "WINEPREFIX='" BUILD_FOLDER
                   "/wine' WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' "
                   "wine example.exe level.grouser-baked >out.txt 2>&1; status=$?; cat out.txt; exit $status");
}

TEST(GamesWindows, BothExamplesDriveAsOnLinux) {
  const Scratch scratch;
  for (const auto& [example, source, share] :
       {std::tuple("whole_level", "sample:trailer", 0.001), {"own_physics", "builtin:car.fbx", 0.01}}) {
    const Vec3 ours = bakeAndDrive(scratch, source).place;
    const Outcome ran = underWine(scratch, examplesFolder + '/' + example + ".c");
    EXPECT_EQ(ran.status, 0) << ran.out << ran.err;
    EXPECT_LT(glm::distance(placeIn(ran), ours), share * glm::length(ours)) << example;
  }
}

TEST(GamesWindows, ALevelHasTheStateHashThatItHasOnLinux) {
  const Scratch scratch;
  for (const char* source : {"sample:showcase", "sample:trailer", "sample:checkpoint", "sample:race", "sample:push"}) {
    const std::string hash = bakeAndDrive(scratch, source).stateHash;
    EXPECT_THAT(underWine(scratch, examplesFolder + "/whole_level.c").out, HasSubstr(hash)) << source;
  }
}

TEST(GamesWindows, ThreadsThatUsedTheDllCanEndAndTheGodotExtensionLoads) {
  const Scratch scratch;
  bakeAndDrive(scratch, "sample:showcase");
  const Outcome ran = underWine(scratch, scratch.write("threads.c", R"(
    #include <grouser/grouser.h>
    #include <windows.h>
    #include "read_file.h"
    static DWORD WINAPI play(void* path) {
      size_t size = 0;
      void* baked = read_file(path, &size);
      grouser_world* world = grouser_open(baked, size, 0);
      for (int i = 0; i < 60; ++i) grouser_step(world);
      printf("%.0f s, %s\n", grouser_seconds(world), grouser_find(world, "?") ? "" : grouser_error());
      grouser_close(world);
      return 0;
    }
    int main(int count, char** arguments) {
      for (int i = 0; i < 3; ++i) WaitForSingleObject(CreateThread(NULL, 0, play, arguments[count - 1], 0, NULL), INFINITE);
      puts(GetProcAddress(LoadLibraryA("grouser-godot.dll"), "grouser_godot_entry") ? "it loads" : "");
    })"));
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_EQ(toQt(ran.out).count("1 s, no entity or prefab is named ?"), 3) << ran.out;
  EXPECT_THAT(ran.out, HasSubstr("it loads"));
}

}  // namespace
}  // namespace grouser
