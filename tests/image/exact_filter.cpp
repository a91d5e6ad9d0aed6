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

// The last of `rows` and of `columns` meet the first tap.
double sum_window(const double* plane, Index width, const Taps& taps, const Index* rows,
                  const Index* columns) {
  long double sum = 0;
  for (Index j = 0; j < taps.height; ++j) {
    const Index row = rows[taps.height - 1 - j];
    for (Index i = 0; i < taps.width && row != kNothing; ++i) {
      const Index column = columns[taps.width - 1 - i];
      const long double tap = taps.values[j * taps.width + i];
      if (column != kNothing) sum += tap * plane[row * width + column];
    }
  }
  return static_cast<double>(sum);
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

Picture convolve_directly(const Picture& input, const Taps& taps, Edge edge) {
  const Index height = input.height(), width = input.width();
  const std::vector<Index> rows =
      sources_from(taps.centre_row - taps.height + 1, height + taps.height - 1, height, edge);
  const std::vector<Index> columns =
      sources_from(taps.centre_column - taps.width + 1, width + taps.width - 1, width, edge);
  Picture output{input.lengths};
  for (Index start = 0; start < std::ssize(input.values); start += height * width) {
    for (Index y = 0; y < height; ++y) {
      for (Index x = 0; x < width; ++x)
        output.values[start + y * width + x] =
            sum_window(&input.values[start], width, taps, &rows[y], &columns[x]);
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
