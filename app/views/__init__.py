"""The reads that feed the charts and findings. `patents` limits one to those numbers; None means all."""
