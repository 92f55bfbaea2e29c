"""Clusters of terms that occur together, and the network of those clusters."""
