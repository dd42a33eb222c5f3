package dev.firesteel.core.cluster;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.artifacts.Features;
import dev.firesteel.core.env.MasterUrl;
import dev.firesteel.core.env.TaskResources;
import dev.firesteel.core.scheduler.AllocationRules;
import dev.firesteel.core.scheduler.TaskSchedulerImpl;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the backend for a master URL, and refuses what cannot work before anything has started.
 */
public final class Backends {
  private final String master;
  private final MasterUrl url;
  private final @Nullable ClusterManager manager;

  private Backends(String master, MasterUrl url, @Nullable ClusterManager manager) {
    this.master = master;
    this.url = url;
    this.manager = manager;
  }

  public static Backends forMaster(String master, Settings settings) throws SparkException {
    MasterUrl url = MasterUrl.parse(master);
    if (url instanceof MasterUrl.Local local) {
      if (local.threads() == 0) {
        throw new SparkException(
            "Asked to run locally with 0 threads. Use local[N] with N of 1 or more.");
      }
      TaskResources.checkResourcesPerTask(settings, local.threads());
      return new Backends(master, url, null);
    }
    List<String> installed = new ArrayList<>();
    for (ClusterManager manager : Features.providers(ClusterManager.class)) {
      if (manager.accepts(master)) {
        AllocationRules.of(settings);
        manager.check(master, settings);
        return new Backends(master, url, manager);
      }
      installed.add(manager.urlForms());
    }
    if (url instanceof MasterUrl.LocalCluster || master.startsWith("spark://")) {
      throw new SparkException(
          "The master URL '"
              + master
              + "' needs dev.firesteel:firesteel-deploy. Add it to the class path.");
    }
    if (master.equals("yarn") || master.startsWith("k8s://")) {
      throw new SparkException(
          "The master URL '%s' needs dev.firesteel:firesteel-%s. Add it to the class path."
              .formatted(master, master.equals("yarn") ? "yarn" : "kubernetes"));
    }
    throw new SparkException(
        "Could not parse Master URL: '"
            + master
            + "'. Give local, local[N], local[*] or local[N,F], or the URL of a cluster manager. "
            + (installed.isEmpty()
                ? "None is installed"
                : "Those installed are " + String.join(", ", installed))
            + ".");
  }

  public boolean isLocal() {
    return manager == null;
  }

  /** How many attempts a task gets. */
  public int maxFailures(Settings settings) {
    return url instanceof MasterUrl.Local local
        ? local.maxFailures()
        : settings.get(TaskSchedulerImpl.MAX_FAILURES);
  }

  public SchedulerBackend create(
      BackendContext context, Map<String, List<String>> driverResources) {
    return manager == null
        ? new LocalSchedulerBackend(context, ((MasterUrl.Local) url).threads(), driverResources)
        : manager.createBackend(master, context);
  }
}
