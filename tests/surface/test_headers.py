"""The public headers' types, fields, enumerators, defaults and functions, inline ones included."""

from declarations import declarations_in
from pinned import ROOT, assert_pinned


def test_headers():
    entries = []
    for path in (ROOT / "include").rglob("*.h"):
        entries.append(f"#include <{path.relative_to(ROOT / 'include')}>")
        entries += declarations_in(path.read_text(encoding="utf-8"))
    assert_pinned("headers.txt", entries)


def test_only_what_callers_see_is_listed():
    header = """
        namespace a {
        namespace internal { struct Hidden { int field; }; }
        enum class Kind : char { one, two };  ///< A remark; with {
        struct Options { std::vector<int> axes = {}; int order{2}; };
        class Plan {
          int before_;
         public:
          explicit Plan(const Options& options = {}) : before_(1) { if (true) { run(); } }
          [[nodiscard]] int size(int axis) const;
         private:
          void run();
        };
        }
    """
    assert declarations_in(header) == [
        "a: namespace a",
        "a::Kind: enum class Kind : char",
        "a::Kind: enumerator 0: one",
        "a::Kind: enumerator 1: two",
        "a::Options: struct Options",
        "a::Options: field 0: std::vector<int> axes = {}",
        "a::Options: field 1: int order{2}",
        "a::Plan: class Plan",
        "a::Plan: explicit Plan(const Options& = {})",
        "a::Plan: int size(int) const",
    ]
