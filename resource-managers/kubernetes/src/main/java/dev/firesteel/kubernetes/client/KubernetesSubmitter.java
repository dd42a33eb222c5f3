package dev.firesteel.kubernetes.client;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ClusterSubmitter;
import dev.firesteel.core.cluster.Submission;
import java.io.IOException;

/** Runs drivers in pods. It loads none of fabric8's classes for another master. */
public final class KubernetesSubmitter implements ClusterSubmitter {
  @Override
  public boolean accepts(String master) {
    return master.startsWith(KubernetesClusterManager.SCHEME);
  }

  @Override
  public int submit(Submission submission) throws IOException {
    return DriverPods.run(
        submission.master(), submission.settings(), drivers -> drivers.submit(submission));
  }

  @Override
  public int status(String master, String id, Settings settings) throws IOException {
    return DriverPods.run(master, inNamespaceOf(id, settings), drivers -> drivers.show(nameIn(id)));
  }

  @Override
  public int kill(String master, String id, Settings settings) throws IOException {
    return DriverPods.run(master, inNamespaceOf(id, settings), drivers -> drivers.kill(nameIn(id)));
  }

  /** An id is NAMESPACE:POD, or the pod's name alone. */
  private static Settings inNamespaceOf(String id, Settings settings) {
    int colon = id.indexOf(':');
    return colon <= 0 ? settings : settings.with(ApiAccess.NAMESPACE.key(), id.substring(0, colon));
  }

  private static String nameIn(String id) {
    return id.substring(id.indexOf(':') + 1);
  }
}
