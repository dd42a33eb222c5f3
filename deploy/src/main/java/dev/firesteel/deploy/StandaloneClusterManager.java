package dev.firesteel.deploy;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.BackendContext;
import dev.firesteel.core.cluster.ClusterManager;
import dev.firesteel.core.cluster.SchedulerBackend;
import dev.firesteel.deploy.client.ExecutorSettings;
import dev.firesteel.deploy.client.StandaloneSchedulerBackend;
import dev.firesteel.deploy.daemon.MasterAddresses;
import java.util.List;

/** Runs an application on a cluster whose Master and Workers have been started already. */
public final class StandaloneClusterManager implements ClusterManager {
  @Override
  public String urlForms() {
    return "spark://host:port[,host:port...]";
  }

  @Override
  public boolean accepts(String master) {
    return master.startsWith(MasterAddresses.SCHEME);
  }

  @Override
  public void check(String master, Settings settings) {
    MasterAddresses.parse(List.of(master));
    ExecutorSettings.of(settings);
  }

  @Override
  public SchedulerBackend createBackend(String master, BackendContext context) {
    return new StandaloneSchedulerBackend(
        context, MasterAddresses.parse(List.of(master)), () -> {});
  }
}
