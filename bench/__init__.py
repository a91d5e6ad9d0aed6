"""Times Bandwright beside its peers. `scripts/bench` is the way in; each file of `jobs/` defines rows."""
