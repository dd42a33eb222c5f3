package dev.firesteel.core.cluster;

import dev.firesteel.core.env.SparkEnv;
import java.util.function.Consumer;

/**
 * What a backend gets from its driver.
 *
 * @param onFatal fails every job, now and later, with this message
 */
public record BackendContext(
    SparkEnv env, String appName, SchedulerLoop scheduler, Consumer<String> onFatal) {}
