package dev.firesteel.deploy;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.BackendContext;
import dev.firesteel.core.cluster.ClusterManager;
import dev.firesteel.core.cluster.SchedulerBackend;
import dev.firesteel.core.env.CustomResources;
import dev.firesteel.core.env.CustomResources.Component;
import dev.firesteel.core.env.MasterUrl;
import dev.firesteel.core.env.MasterUrl.LocalCluster;
import dev.firesteel.core.env.TaskResources;
import dev.firesteel.deploy.client.ExecutorSettings;
import dev.firesteel.deploy.client.StandaloneSchedulerBackend;
import dev.firesteel.deploy.daemon.MasterAddresses;
import dev.firesteel.deploy.protocol.Demand;
import dev.firesteel.deploy.protocol.Resources;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;

/** Runs an application on a {@link LocalSparkCluster} of its own, which ends with it. */
public final class LocalClusterManager implements ClusterManager {
  @Override
  public String urlForms() {
    return "local-cluster[workers,cores,MiB]";
  }

  @Override
  public boolean accepts(String master) {
    return MasterUrl.parse(master) instanceof LocalCluster;
  }

  @Override
  public void check(String master, Settings settings) {
    LocalCluster shape = (LocalCluster) MasterUrl.parse(master);
    TaskResources.checkResourcesPerTask(settings, shape.coresPerWorker());
    Demand needed = ExecutorSettings.of(settings).smallestExecutor();
    if (needed.memoryMiB() > shape.memoryMiBPerWorker()) {
      throw refusal(
          "Asked to launch cluster with "
              + shape.memoryMiBPerWorker()
              + " MiB RAM / worker but requested "
              + needed.memoryMiB()
              + " MiB/worker");
    }
    if (needed.cores() > shape.coresPerWorker()) {
      throw refusal(
          "spark.executor.cores is "
              + needed.cores()
              + ", but the Workers of "
              + master
              + " have only "
              + shape.coresPerWorker()
              + " each. Lower it, or give them more.");
    }
    if (!needed.amounts().isEmpty()) {
      Resources offered =
          new Resources(
              shape.coresPerWorker(),
              shape.memoryMiBPerWorker(),
              CustomResources.discover(settings, Component.WORKER));
      if (!offered.meets(needed)) {
        throw refusal(
            "An executor needs "
                + needed
                + ", but the Workers of "
                + master
                + " have only "
                + offered
                + ". Set spark.worker.resourcesFile, or spark.worker.resource.NAME.amount and .discoveryScript.");
      }
    }
  }

  @Override
  public SchedulerBackend createBackend(String master, BackendContext context) {
    LocalCluster shape = (LocalCluster) MasterUrl.parse(master);
    LocalSparkCluster cluster =
        new LocalSparkCluster(
            shape.workers(),
            shape.coresPerWorker(),
            shape.memoryMiBPerWorker(),
            context.env().settings());
    List<String> urls = cluster.start();
    try {
      return new StandaloneSchedulerBackend(context, MasterAddresses.parse(urls), cluster::stop);
    } catch (Throwable failure) {
      cluster.stop();
      throw failure;
    }
  }

  private static RuntimeException refusal(String message) {
    return ExceptionUtils.asRuntimeException(new SparkException(message));
  }
}
