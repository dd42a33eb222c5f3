package dev.firesteel.core.scheduler;

import java.util.Set;

/** What the running jobs may yet read: shuffles, persisted datasets, and results on executors. */
record JobNeeds(Set<Integer> shuffleIds, Set<Integer> datasetIds, Set<String> resultHolders) {}
