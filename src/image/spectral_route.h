// Filters in the frequency domain, all on one grid.
#pragma once

#include <memory>

#include "image/schedule_builder.h"

namespace bandwright::internal {

/// A mask whose tables are in the schedule.
struct PlacedMask {
  MaskKind kind;
  TablePlaces places;

  /// With its kernel turned round.
  [[nodiscard]] PlacedMask reversed() const;
};

class SpectralRoute {
 public:
  SpectralRoute(const SpectralRoute&) = delete;
  SpectralRoute& operator=(const SpectralRoute&) = delete;
  virtual ~SpectralRoute() = default;

  [[nodiscard]] const Sides& sides() const { return sides_; }
  /// Whether the bin at frequency 0 is the picture's own mean.
  [[nodiscard]] bool can_keep_mean() const { return !is_padded(); }

  /// The gains must suit the grid, as do those that the route was made for.
  virtual PlacedMask add_mask(const Gains& gains, bool keeps_mean = false) = 0;
  /// It may deliver to where it reads from.
  virtual void add_filter(const PlacedMask& mask, const Site& from, const Delivery& delivery) = 0;

  /// An iteration carries a picture from turn to turn. No other filter may come between them.
  virtual void begin_iteration(const Site& from);
  /// Filters that picture, and applies a rule to it.
  virtual void add_turn(const PlacedMask& mask, const Rule& rule);

 protected:
  SpectralRoute(ScheduleBuilder& builder, const Sides& sides, Edge edge)
      : builder_(builder), sides_(sides), edge_(edge) {}

  [[nodiscard]] ScheduleBuilder& builder() const { return builder_; }
  [[nodiscard]] Edge edge() const { return edge_; }
  [[nodiscard]] bool is_padded() const { return sides_.across.extension == Extension::padded; }
  [[nodiscard]] Extent extent() const { return {sides_.deep.size, sides_.down.size, sides_.across.size}; }
  /// For a spectrum of that many columns.
  PlacedMask place_mask(Index columns, const StoredGains& gains);
  /// Where an iteration's picture lies.
  virtual Site reserve_carrier() { return builder_.reserve(extent()); }

 private:
  ScheduleBuilder& builder_;
  Sides sides_;
  Edge edge_;
  Site carrier_;
};

/// Before the planes are cut into chunks. A plane whose sides both fit a line of the device takes three fused
/// passes. Anything else goes through the ordinary FFT.
std::unique_ptr<SpectralRoute> make_route(ScheduleBuilder& builder, const Gains& gains, Edge edge,
                                          const Extent& extent);

std::unique_ptr<SpectralRoute> make_fused_route(ScheduleBuilder& builder, const Sides& sides, Edge edge);
std::unique_ptr<SpectralRoute> make_unfused_route(ScheduleBuilder& builder, const Sides& sides, Edge edge);

}  // namespace bandwright::internal
