package dev.firesteel.core.data.memory;

/** Stands for data that is on disk, so {@link SizeEstimator} does not look inside. */
public interface Unmeasured {}
