package dev.firesteel.yarn.client;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.BackendContext;
import dev.firesteel.core.cluster.ClusterManager;
import dev.firesteel.core.cluster.SchedulerBackend;
import dev.firesteel.core.cluster.jvm.ExecutorJvm;
import dev.firesteel.yarn.launch.ContainerLaunch;
import dev.firesteel.yarn.launch.ContainerSize;
import dev.firesteel.yarn.launch.YarnConfigurations;
import java.util.List;

/**
 * Runs executors on YARN. Every context on a cluster loads this class, so it loads none of
 * Hadoop's.
 */
public final class YarnClusterManager implements ClusterManager {
  static final String MASTER = "yarn";

  @Override
  public String urlForms() {
    return MASTER;
  }

  @Override
  public boolean accepts(String master) {
    return master.equals(MASTER);
  }

  @Override
  public void check(String master, Settings settings) {
    for (String prefix : List.of("spark.executor.resource.", "spark.driver.resource.")) {
      if (!settings.withPrefix(prefix).isEmpty()) {
        throw new IllegalArgumentException(
            prefix + "* is not supported on YARN, where Firesteel asks for memory and cores only.");
      }
    }
    ContainerSize.ofExecutor(settings);
    ContainerLaunch.checkNames(ExecutorJvm.of(settings).environment());
    YarnConfigurations.create(settings);
  }

  @Override
  public SchedulerBackend createBackend(String master, BackendContext context) {
    return new YarnSchedulerBackend(context);
  }
}
