// An entry is a file named by the hash of its key, which holds
//     format line, key's length, key, binary's checksum, binary.
// The whole key is compared on reading, so two keys with one hash only evict each other.
#include "device/gpu/runtime/kernel_cache.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <memory>

#include "device/gpu/runtime/environment.h"

namespace bandwright::internal {
namespace {

constexpr std::size_t kDigestLength = 16;
/// Far above any kernel: a larger file is damaged, and not worth reading to find that out.
constexpr off_t kLargestEntry = off_t{256} << 20;

/// 64-bit FNV-1a, in hexadecimal. It detects damage; ownership is what keeps strangers out.
std::string digest(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return fmt::format("{:0{}x}", hash, kDigestLength);
}

std::string heading(std::string_view key) {
  return fmt::format("bandwright kernel 1\n{}\n{}\n", key.size(), key);
}

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

File adopt(int descriptor, const char* mode) {
  if (descriptor < 0) return nullptr;
  File file(fdopen(descriptor, mode));
  if (!file) close(descriptor);
  return file;
}

/// An entry is code that we will run, so it must be one that only this user could have written.
std::optional<std::string> read_private_file(const std::filesystem::path& path) {
  // Without O_NONBLOCK, opening a FIFO would wait for ever.
  const File file = adopt(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK), "rb");
  struct stat status{};
  if (!file || fstat(fileno(file.get()), &status) != 0) return std::nullopt;
  const bool is_private = status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
  if (!S_ISREG(status.st_mode) || !is_private || status.st_size > kLargestEntry) return std::nullopt;

  std::string contents(static_cast<std::size_t>(status.st_size), '\0');
  if (std::fread(contents.data(), 1, contents.size(), file.get()) != contents.size()) return std::nullopt;
  return contents;
}

/// There is no temporary file for a signal to leave behind, and no fsync: the checksum finds an entry that is
/// unfinished.
void replace_private_file(const std::filesystem::path& path, std::string_view contents) {
  unlink(path.c_str());
  File file = adopt(open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR), "wb");
  if (!file) return;
  const bool written = std::fwrite(contents.data(), 1, contents.size(), file.get()) == contents.size() &&
                       std::fclose(file.release()) == 0;
  if (!written) unlink(path.c_str());
}

/// A failure shows when the entry is created. Directories that exist keep their permissions.
void make_private_directories(const std::filesystem::path& directory) {
  std::filesystem::path partial;
  for (const std::filesystem::path& component : directory) {
    partial /= component;
    mkdir(partial.c_str(), S_IRWXU);
  }
}

}  // namespace

std::filesystem::path kernel_cache_directory() {
  if (auto chosen = path_from_environment("BANDWRIGHT_CACHE_DIR"); !chosen.empty()) return chosen;
  // The XDG specification has relative paths ignored.
  if (const auto base = path_from_environment("XDG_CACHE_HOME"); base.is_absolute()) {
    return base / "bandwright";
  }
  if (const auto home = path_from_environment("HOME"); !home.empty()) return home / ".cache/bandwright";
  return {};
}

std::optional<std::string> KernelCache::fetch(std::string_view key) const {
  if (!is_enabled()) return std::nullopt;
  const std::optional<std::string> entry = read_private_file(path_of(key));
  const std::string expected = heading(key);
  if (!entry || entry->size() < expected.size() + kDigestLength || !entry->starts_with(expected)) {
    return std::nullopt;
  }
  std::string binary = entry->substr(expected.size() + kDigestLength);
  if (entry->substr(expected.size(), kDigestLength) != digest(binary)) return std::nullopt;
  return binary;
}

void KernelCache::store(std::string_view key, std::string_view binary) const {
  if (!is_enabled()) return;
  make_private_directories(directory_);
  replace_private_file(path_of(key), heading(key).append(digest(binary)).append(binary));
}

std::filesystem::path KernelCache::path_of(std::string_view key) const {
  return directory_ / (digest(key) + ".kernel");
}

}  // namespace bandwright::internal
