"""The benchmark: cfgc beside its peers, as whole processes."""
