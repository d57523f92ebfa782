// No output replaces a file of the level, and pipes serve as files.

#include <QDirIterator>

#include "importers/project/project_file.h"
#include "tests/support/checks.h"
#include "tests/support/program.h"

namespace grouser {
namespace {

std::map<std::string, std::string> contentsOf(const std::string& folder) {
  std::map<std::string, std::string> files;
  for (QDirIterator file(toQt(folder), QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
    const std::string path = file.next().toStdString();
    files[path] = readFile(path).value_or("");
  }
  return files;
}

TEST(Outputs, NoneReplacesAFileOfTheLevelUnderAnyName) {
  const Scratch scratch;
  const std::string png = readFile(SOURCE_FOLDER "/resources/models/house.png").value();
  for (const char* image : {"tex/house.png", "tex/paint.png", "tex/f-00001.png"}) scratch.write(image, png);
  scratch.write("house.mtl", "newmtl a\nmap_Kd tex/house.png\n");
  scratch.write("house.obj", "mtllib house.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
  scratch.write("in.csv", "t,throttle\n0,1\n");
  const Outcome made = shell(scratch / "", R"(set -e
    grouser export builtin:tank.fbx -o mytank.glb
    grouser import mytank.glb -o p.grouser
    sed -i 's|"assets": \[|&{"path": "house.obj", "materials": [{"mask": "tex/paint.png", "normal_map": "tex/f-00001.png"}]},|' p.grouser
    grouser run p.grouser --seconds 0.1 --record r.grouser-run
    ln -s mytank.glb link.glb; ln -s p.grouser link.json; ln -s house.mtl car.vehicle.json; ln -s tex alias; ln house.mtl hard.csv)");
  ASSERT_EQ(made.status, 0) << made.err;
  const auto before = contentsOf(scratch / "");
  for (const std::string command :
       {"export p.grouser --seconds 0.1 -o mytank.glb", "export p.grouser -o tex/house.png",
        "export p.grouser -o house.obj", "export p.grouser -o alias/paint.png",
        "export p.grouser --vehicle player -o link.glb", "export p.grouser --vehicle player -o car.glb",
        "export p.grouser -o link.json", "export r.grouser-run -o mytank.glb", "export house.obj -o tex/house.png",
        "render p.grouser --size 32x32 -o tex/house.png",
        "render p.grouser --size 32x32 --fps 1 --until 0 -o tex/f.png", "run p.grouser --seconds 0.1 --trace hard.csv",
        "run r.grouser-run --record r.grouser-run", "trial p.grouser -o house.mtl", "import house.obj -o house.mtl",
        "render p.grouser --input in.csv --size 32x32 -o in.csv"}) {
    const Outcome outcome = shell(scratch / "", "grouser " + command);
    EXPECT_EQ(outcome.status, command.ends_with("link.json") ? 2 : 1) << command;
    EXPECT_THAT(outcome.err, HasSubstr("Choose another name")) << command;
    ASSERT_TRUE(contentsOf(scratch / "") == before) << command;
  }
}

TEST(Pipes, GiveWhatTheFilesGive) {
  const Scratch scratch;
  scratch.write("in.csv", "t,throttle\n0,0.5\n");
  const auto out = [&](const std::string& line) {
    const Outcome outcome = shell(scratch / "", line);
    EXPECT_EQ(outcome.status, 0) << line << outcome.err;
    return outcome.out;
  };
  out("grouser import sample:proving-ground -o p.grouser");
  const std::string plain = out("grouser run p.grouser --seconds 1 --input in.csv --record r.grouser-run");
  EXPECT_EQ(out("grouser run p.grouser --seconds 1,0 --threads 2.0 --input in.csv"), plain);
  EXPECT_NE(out("grouser run p.grouser --seconds 1"), plain);
  EXPECT_EQ(out("grouser run p.grouser --seconds 1 --input <(cat in.csv)"), plain);
  EXPECT_EQ(out("echo 't;throttle\n0;50 %' | grouser run p.grouser --seconds 1 --input /dev/stdin"), plain);
  EXPECT_EQ(out("grouser run <(cat p.grouser) --seconds 1 --input in.csv"), plain);
  EXPECT_EQ(out("grouser run <(cat r.grouser-run)"), plain);
  EXPECT_THAT(out("grouser render p.grouser --size 32x32 -o /dev/stdout | cat"), testing::StartsWith("\x89PNG"));
}

}  // namespace
}  // namespace grouser
