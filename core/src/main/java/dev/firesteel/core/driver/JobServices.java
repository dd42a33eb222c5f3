package dev.firesteel.core.driver;

import dev.firesteel.core.cluster.SchedulerBackend;
import dev.firesteel.core.cluster.SchedulerLoop;
import dev.firesteel.core.env.SparkEnv;

/** The parts of the driver that a job uses. */
record JobServices(
    SparkEnv env,
    SchedulerLoop scheduler,
    SchedulerBackend backend,
    JobBoard board,
    ExecutorFleet fleet,
    Cleaner cleaner,
    Spool spool,
    Accumulators accumulators) {}
