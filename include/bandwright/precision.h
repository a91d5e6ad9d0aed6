#pragma once

namespace bandwright {

/// The arithmetic of a computation, whatever the type of its input and output.
enum class Precision { float32, float64 };

}  // namespace bandwright
