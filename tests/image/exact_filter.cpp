#include "image/exact_filter.h"

#include <algorithm>
#include <cmath>

namespace bandwright::internal::testing {
namespace {

constexpr Index kNothing = -1;

// The pixel that an endless side shows at that position.
Index source_of(Index position, Index length, Edge edge) {
  if (position >= 0 && position < length) return position;
  if (edge == Edge::zero) return kNothing;
  if (edge == Edge::nearest) return position < 0 ? 0 : length - 1;
  const Index period = natural_period(length, edge);
  const Index within = wrap_around(position, period);
  if (within < length) return within;
  return edge == Edge::reflect ? period - 1 - within : period - within;
}

std::vector<Index> sources_from(Index first, Index count, Index length, Edge edge) {
  std::vector<Index> sources(count);
  for (Index i = 0; i < count; ++i) sources[i] = source_of(first + i, length, edge);
  return sources;
}

// One period, from the side's first pixel on.
std::vector<Index> sources_in_period(Index period, Index length, Edge edge) {
  const Index before = (period - length) / 2;
  std::vector<Index> sources = sources_from(-before, period, length, edge);
  std::ranges::rotate(sources, sources.begin() + before);
  return sources;
}

template <class Value>
void extend(const Value* values, Index stride, const std::vector<Index>& sources, std::vector<Exact>& line) {
  line.clear();
  for (const Index source : sources)
    line.push_back(source == kNothing ? Exact() : Exact(values[source * stride]));
}

// The first half of each row's spectrum; the rest is its mirror image.
struct RowSpectra {
  Index rows;
  Index period;
  Index bins = period / 2 + 1;
  std::vector<Exact> values = std::vector<Exact>(rows * bins);
};

RowSpectra transform_rows(const Picture& input, Edge edge, Index period) {
  RowSpectra spectra{std::ssize(input.values) / input.width(), period};
  const std::vector<Index> sources = sources_in_period(period, input.width(), edge);
  ExactDft dft(period, period);
  std::vector<Exact> line;
  for (Index row = 0; row < spectra.rows; ++row) {
    extend(&input.values[row * input.width()], 1, sources, line);
    dft(line);
    std::copy_n(line.begin(), spectra.bins, &spectra.values[row * spectra.bins]);
  }
  return spectra;
}

// An inverse DFT is a forward one between two conjugations.
void filter_columns(RowSpectra& spectra, Index height, const Gains& gains, Edge edge, Index period) {
  const std::vector<Index> sources = sources_in_period(period, height, edge);
  ExactGains exact_gains(gains, {period, spectra.period});
  ExactDft dft(period, period);
  std::vector<Exact> line;
  for (Index u = 0; u < spectra.bins; ++u) {
    const std::vector<Exact> column_gains = exact_gains.column(u);
    for (Index top = 0; top < spectra.rows; top += height) {
      Exact* const column = &spectra.values[top * spectra.bins + u];
      extend(column, spectra.bins, sources, line);
      dft(line);
      for (Index v = 0; v < period; ++v) line[v] = std::conj(times(line[v], column_gains[v]));
      dft(line);
      for (Index y = 0; y < height; ++y)
        column[y * spectra.bins] = std::conj(line[y]) / static_cast<long double>(period);
    }
  }
}

Picture invert_rows(const RowSpectra& spectra, const std::vector<Index>& lengths) {
  Picture output{lengths};
  ExactDft dft(spectra.period, spectra.period);
  std::vector<Exact> line(spectra.period);
  for (Index row = 0; row < spectra.rows; ++row) {
    const Exact* const half = &spectra.values[row * spectra.bins];
    for (Index u = 0; u < spectra.period; ++u)
      line[u] = u < spectra.bins ? std::conj(half[u]) : half[spectra.period - u];
    dft(line);
    for (Index x = 0; x < output.width(); ++x)
      output.values[row * output.width() + x] = static_cast<double>(line[x].real() / spectra.period);
  }
  return output;
}

void apply_gains(Array& bins, const Gains& gains, double spacing) {
  const Index depth = bins.lengths[0], height = bins.lengths[1], width = bins.lengths[2];
  for (Index w = 0; w < depth; ++w) {
    ExactGains exact_gains(gains, {height, width}, {w, depth, spacing});
    for (Index u = 0; u < width; ++u) {
      const std::vector<Exact> column = exact_gains.column(u);
      for (Index v = 0; v < height; ++v) bins.values[(w * height + v) * width + u] *= column[v];
    }
  }
}

// The last of `rows` and of `columns` meet the first tap.
long double sum_window(const double* plane, Index width, const Taps& taps, Index tap_plane, const Index* rows,
                       const Index* columns) {
  long double sum = 0;
  for (Index j = 0; j < taps.height; ++j) {
    const Index row = rows[taps.height - 1 - j];
    for (Index i = 0; i < taps.width && row != kNothing; ++i) {
      const Index column = columns[taps.width - 1 - i];
      const long double tap = taps.values[(tap_plane * taps.height + j) * taps.width + i];
      if (column != kNothing) sum += tap * plane[row * width + column];
    }
  }
  return sum;
}

}  // namespace

Index natural_period(Index length, Edge edge) {
  switch (edge) {
    case Edge::wrap: return length;
    case Edge::reflect: return 2 * length;
    case Edge::mirror: return std::max<Index>(1, 2 * length - 2);
    default: return 0;
  }
}

Picture filter_spectrally(const Picture& input, const Gains& gains, Edge edge, Periods periods) {
  RowSpectra spectra = transform_rows(input, edge, periods[1]);
  filter_columns(spectra, input.height(), gains, edge, periods[0]);
  return invert_rows(spectra, input.lengths);
}

Picture filter_volumes_spectrally(const Picture& input, const Gains& gains, Edge edge, Index deep_period,
                                  Periods periods, double spacing) {
  const std::vector<Index> size(input.lengths.end() - 3, input.lengths.end());
  const FftShape shape{.lengths = {deep_period, periods[0], periods[1]}, .axes = {0, 1, 2}};
  const std::vector<Index> planes = sources_in_period(deep_period, size[0], edge);
  const std::vector<Index> rows = sources_in_period(periods[0], size[1], edge);
  const std::vector<Index> columns = sources_in_period(periods[1], size[2], edge);
  Picture output{input.lengths};
  for (Index start = 0; start < std::ssize(input.values); start += product_of(size)) {
    Array grid{shape.lengths};
    const auto pixel_at = [&](Index z, Index y, Index x) { return start + (z * size[1] + y) * size[2] + x; };
    for (Index i = 0; i < std::ssize(grid.values); ++i) {
      const Index z = planes[grid.position(i, 0)], y = rows[grid.position(i, 1)],
                  x = columns[grid.position(i, 2)];
      if (std::min({z, y, x}) != kNothing) grid.values[i] = input.values[pixel_at(z, y, x)];
    }
    grid = exact_transform(shape, false, grid);
    apply_gains(grid, gains, spacing);
    grid = exact_transform(shape, true, grid);
    for (Index i = 0; i < std::ssize(grid.values); ++i) {
      const Index z = grid.position(i, 0), y = grid.position(i, 1), x = grid.position(i, 2);
      if (z < size[0] && y < size[1] && x < size[2])
        output.values[pixel_at(z, y, x)] = static_cast<double>(grid.values[i].real());
    }
  }
  return output;
}

Picture convolve_directly(const Picture& input, const Taps& taps, Edge edge) {
  const Index height = input.height(), width = input.width();
  const Index depth = taps.depth == 1 ? 1 : input.lengths.at(input.lengths.size() - 3);
  const std::vector<Index> rows =
      sources_from(taps.centre_row - taps.height + 1, height + taps.height - 1, height, edge);
  const std::vector<Index> columns =
      sources_from(taps.centre_column - taps.width + 1, width + taps.width - 1, width, edge);
  Picture output{input.lengths};
  for (Index row = 0; row < std::ssize(input.values) / width; ++row) {
    const Index plane = row / height, z = plane % depth;
    for (Index x = 0; x < width; ++x) {
      long double sum = 0;
      for (Index k = 0; k < taps.depth; ++k) {
        const Index source = source_of(z + taps.centre_plane - k, depth, edge);
        if (source == kNothing) continue;
        sum += sum_window(&input.values[(plane - z + source) * height * width], width, taps, k,
                          &rows[row % height], &columns[x]);
      }
      output.values[row * width + x] = static_cast<double>(sum);
    }
  }
  return output;
}

Picture blur_directly(const Picture& input, double sigma, Edge edge) {
  const std::vector<long double> exact = gaussian_taps(sigma);
  const std::vector<double> taps(exact.begin(), exact.end());
  const Index count = std::ssize(taps);
  return convolve_directly(convolve_directly(input, {1, count, 0, count / 2, taps}, edge),
                           {count, 1, count / 2, 0, taps}, edge);
}

Picture sobel_directly(const Picture& input, const Sobel& sobel, Edge edge) {
  Picture output = convolve_directly(input, {3, 3, 1, 1, {1, 0, -1, 2, 0, -2, 1, 0, -1}}, edge);
  const Picture vertical = convolve_directly(input, {3, 3, 1, 1, {1, 2, 1, 0, 0, 0, -1, -2, -1}}, edge);
  std::ranges::transform(output.values, vertical.values, output.values.begin(), [&](double x, double y) {
    return sobel.scale * (sobel.norm == Sobel::Norm::l1 ? std::abs(x) + std::abs(y) : std::hypot(x, y));
  });
  return output;
}

}  // namespace bandwright::internal::testing
