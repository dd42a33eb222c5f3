package dev.firesteel.yarn.client;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ClusterSubmitter;
import dev.firesteel.core.cluster.Submission;
import java.io.IOException;

/** Every cluster-mode spark-submit loads this class, so it names none of Hadoop's. */
public final class YarnSubmitter implements ClusterSubmitter {
  @Override
  public boolean accepts(String master) {
    return master.equals(YarnClusterManager.MASTER);
  }

  @Override
  public int submit(Submission submission) throws IOException {
    return SubmitCommands.submit(submission);
  }

  @Override
  public int status(String master, String id, Settings settings) throws IOException {
    return SubmitCommands.show(id, settings, false);
  }

  @Override
  public int kill(String master, String id, Settings settings) throws IOException {
    return SubmitCommands.show(id, settings, true);
  }
}
