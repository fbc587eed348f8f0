// The `nqueens` of the portable archive. It is linked statically, so it needs nothing but the
// kernel. It starts the real program with the loader and the libraries in the `lib` folder beside
// it, which scripts/bundle fills.
#include <sys/auxv.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

namespace {

int complain(const std::string& file) {
  std::fprintf(stderr, "nqueens: cannot run %s (%s); keep the unpacked folder whole\n",
               file.c_str(), std::strerror(errno));
  return 4;
}

}  // namespace

int main(int count, char** words) {
  // The kernel passes the path that it ran, so this works where /proc is not mounted.
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto* invoked = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  const char* self = realpath(invoked, nullptr);
  if (self == nullptr) return complain(invoked);
  const std::string lib = std::string(self, std::strrchr(self, '/')) + "/lib";

  // The machine's own plug-ins may need another C library than ours, so none is loaded.
  setenv("HWLOC_PLUGINS_PATH", (lib + "/hwloc").c_str(), 1);
  unsetenv("LD_PRELOAD");

  // A process is named after the file that was run, so the loader is called `nqueens` here.
  const std::string loader = lib + "/nqueens";
  const std::string program = lib + "/program";
  std::vector<const char*> command{loader.c_str(), "--library-path", "$ORIGIN", program.c_str()};
  command.insert(command.end(), words + 1, words + count + 1);
  execv(loader.c_str(), const_cast<char**>(command.data()));
  return complain(loader);
}
