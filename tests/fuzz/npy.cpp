// .npy, as an array and as a picture.
#include <vector>

#include "files/npy_file.h"
#include "fuzzing.h"

namespace bandwright::internal {

void fuzz(std::string_view bytes) {
  if (!bytes.starts_with("\x93NUMPY")) return;
  read_both_ways(bytes, read_picture);
  read_both_ways(bytes, [](InputFile file) {
    NpyReader reader(std::move(file));
    std::vector<double> values(2 * std::min<Index>(reader.header().elements(), 4096));
    reader.read(std::span(values), 2);
    return std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double));
  });
}

}  // namespace bandwright::internal
