"""For developers: what `make test` runs, the benchmarks and the crash drill. None of it is shipped."""
