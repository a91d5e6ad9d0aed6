// Shares the samples of an element-wise pass among lanes, each of which stays on one line.
//
// Neighbouring lanes take `lines_across` lines of a frame before the next frame: all of them where the
// samples are interleaved, and otherwise one. `groups_along` work-groups share such a bundle of lines.

typedef struct {
  int line;
  Long first, end, step;
} Walk;

INLINE Walk walk_of(Arguments job) {
  const int worker = GROUP % job.groups_along * LANES + LANE, lag = worker / job.lines_across;
  Walk walk;
  walk.line = GROUP / job.groups_along * job.lines_across + worker % job.lines_across;
  walk.step = job.groups_along * LANES / job.lines_across;
  walk.end = job.first + job.count;
  walk.first = lag < walk.step ? job.first + lag : walk.end;
  return walk;
}
