package dev.firesteel.core.cluster;

import dev.firesteel.core.env.SparkEnv;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * What a backend gets from its driver.
 *
 * @param onFatal fails every job, now and later, with this message
 * @param uiWebUrl the address of the application's web UI, if it has one; known some time after the
 *     backend has started
 */
public record BackendContext(
    SparkEnv env,
    String appName,
    SchedulerLoop scheduler,
    Consumer<String> onFatal,
    CompletableFuture<Optional<String>> uiWebUrl) {}
