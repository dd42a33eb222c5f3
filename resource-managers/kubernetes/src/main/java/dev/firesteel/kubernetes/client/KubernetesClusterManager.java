package dev.firesteel.kubernetes.client;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.BackendContext;
import dev.firesteel.core.cluster.ClusterManager;
import dev.firesteel.core.cluster.SchedulerBackend;
import dev.firesteel.kubernetes.pods.ExecutorPods;

/** Runs executors in pods. It loads none of fabric8's classes for another master. */
public final class KubernetesClusterManager implements ClusterManager {
  static final String SCHEME = "k8s://";

  @Override
  public String urlForms() {
    return SCHEME + "https://HOST:PORT";
  }

  @Override
  public boolean accepts(String master) {
    return master.startsWith(SCHEME);
  }

  @Override
  public void check(String master, Settings settings) {
    ApiAccess.check(master, settings);
  }

  @Override
  public SchedulerBackend createBackend(String master, BackendContext context) {
    try (OwnClasses ignored = new OwnClasses()) {
      ExecutorPods.check(context.env().settings());
    }
    return new KubernetesSchedulerBackend(master, context);
  }
}
