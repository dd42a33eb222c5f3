package dev.firesteel.core.scheduler.events;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.io.FileSystems;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/**
 * What a {@link DriverService} gets from its driver.
 *
 * @param settings they hold the cluster's secret
 * @param resources the addresses of the driver's custom resources
 * @param askForProgress has an event posted, a little later, for each task that runs
 */
public record ServiceContext(
    Settings settings,
    SecurityManager security,
    FileSystems fileSystems,
    String appName,
    String appId,
    String sparkVersion,
    Map<String, List<String>> resources,
    IntConsumer cancelJob,
    Runnable askForProgress) {}
